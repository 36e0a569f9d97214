package dev.belay.rcljava.binding;

import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.UnpackedLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a node on rmw_fastrtps listen on UDP only. A new participant takes over the shared-memory
 * port of a killed one, while peers may go on writing to the old port, so that it never hears them.
 *
 * <p>The profile names locators and no transport: under {@code ROS_LOCALHOST_ONLY} the RMW adds
 * shared memory whatever a profile says, and a UDP transport of ours would reach beyond loopback.
 * Fast DDS reads the user's files afterwards, so a default participant there replaces this one.
 */
final class FastDdsProfile {
  /** Fast DDS fills in its usual ports and interfaces. The group is that of the RTPS standard. */
  private static final String PROFILE =
      """
      <profiles>
        <participant profile_name="belay_listens_on_udp" is_default_profile="true">
          <rtps>
            <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
            <builtin>
              <metatrafficUnicastLocatorList>
                <locator><udpv4/></locator>
              </metatrafficUnicastLocatorList>
              <metatrafficMulticastLocatorList>
                <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
              </metatrafficMulticastLocatorList>
            </builtin>
          </rtps>
        </participant>
      </profiles>
      """;

  private static final String LIBRARY = "libbelay_profiles.so";

  /** Set once the profile is in, which is once for a process. */
  private static @Nullable UnpackedLibrary unpacked;

  private FastDdsProfile() {}

  /** Has an effect only before the process's first node, and only on a Fast DDS RMW. */
  static synchronized void install(String rmw) {
    if (unpacked != null || !rmw.startsWith("rmw_fastrtps")) {
      return;
    }
    try (InputStream library = FastDdsProfile.class.getResourceAsStream(LIBRARY)) {
      UnpackedLibrary copy = UnpackedLibrary.of(Objects.requireNonNull(library, LIBRARY));
      System.load(copy.path().toString());
      unpacked = copy;
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new TransportException(
          "cannot run " + LIBRARY + " " + UnpackedLibrary.explain(e.toString()), e);
    }
    load(System.mapLibraryName(rmw), PROFILE);
  }

  private static native void load(String rmwLibrary, String profile);
}
