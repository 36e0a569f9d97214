package dev.belay.rcljava.binding;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.belay.ros2.transport.TransportException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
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

  /**
   * Set once the profile is in, which is once for a process. It stays open: the dynamic linker
   * would take the next library at its number for this one.
   */
  private static @Nullable OutputStream unpacked;

  private FastDdsProfile() {}

  /** Has an effect only before the process's first node, and only on a Fast DDS RMW. */
  static synchronized void install(String rmw) {
    if (unpacked != null || !rmw.startsWith("rmw_fastrtps")) {
      return;
    }
    String folder = System.getProperty("java.io.tmpdir");
    try {
      unpacked = loadLibrary(folder);
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new TransportException(
          "cannot run %s from %s (%s): java.io.tmpdir must be writable and not mounted noexec"
              .formatted(LIBRARY, folder, e),
          e);
    }
    load(System.mapLibraryName(rmw), PROFILE);
  }

  /** Goes through a file that is unlinked as it is opened, so that a kill leaves nothing. */
  private static OutputStream loadLibrary(String folder) throws IOException {
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-" + LIBRARY;
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    OutputStream copy =
        Channels.newOutputStream(
            Files.newByteChannel(
                Path.of(folder, name),
                Set.of(CREATE_NEW, WRITE, DELETE_ON_CLOSE),
                PosixFilePermissions.asFileAttribute(ownerOnly)));
    try (InputStream library = FastDdsProfile.class.getResourceAsStream(LIBRARY)) {
      Objects.requireNonNull(library, LIBRARY).transferTo(copy);
      for (File descriptor : Objects.requireNonNull(new File("/proc/self/fd").listFiles())) {
        if (target(descriptor).contains(name)) {
          System.load(descriptor.getPath());
          return copy;
        }
      }
      throw new IOException("/proc/self/fd does not list it");
    } catch (IOException | UnsatisfiedLinkError e) {
      copy.close();
      throw e;
    }
  }

  private static String target(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }

  private static native void load(String rmwLibrary, String profile);
}
