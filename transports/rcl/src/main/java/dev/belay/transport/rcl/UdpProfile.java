package dev.belay.transport.rcl;

import dev.belay.ros2.transport.TransportException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/**
 * Makes a node on rmw_fastrtps listen on UDP only. A new participant takes over the shared-memory
 * port of a killed one, while peers may go on writing to the old port, so that it never hears them.
 *
 * <p>The profile names locators and no transport: on localhost the RMW adds shared memory whatever
 * a profile says, and a UDP transport of ours would reach beyond loopback.
 */
final class UdpProfile {
  /** Fast DDS fills in its usual ports and interfaces. The group is that of the RTPS standard. */
  private static final String PARTICIPANT =
      """
      <participant profile_name="belay_listens_on_udp" is_default_profile="true">
        <rtps>
          <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
          <builtin>
            <metatrafficUnicastLocatorList><locator><udpv4/></locator></metatrafficUnicastLocatorList>
            <metatrafficMulticastLocatorList>
              <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
            </metatrafficMulticastLocatorList>
          </builtin>
        </rtps>
      </participant>
      """;

  private static boolean offered;

  private UdpProfile() {}

  /** Belay's participant comes first, so that a default one of the user's replaces it. */
  static String addedTo(String profiles) {
    return profiles
        .replaceAll("(?s)<!--.*?-->", "")
        .replaceFirst("<profiles(\\s[^>]*)?(?<!/)>", "$0" + PARTICIPANT);
  }

  /** Opens a node. Fast DDS reads its profiles once, as the process's first node is opened. */
  static synchronized long around(Installation process, LongSupplier openNode) {
    if (offered) {
      return openNode.getAsLong();
    }
    String variable =
        (process.hasLibrary("fastdds") ? "FASTDDS" : "FASTRTPS") + "_DEFAULT_PROFILES_FILE";
    String own = process.variable(variable);
    try {
      String profiles =
          own.isEmpty()
              ? "<profiles></profiles>"
              : Files.readString(Path.of(own), StandardCharsets.ISO_8859_1);
      // Fast DDS resolves the path, so the file needs a name.
      Path file = Files.createTempFile("belay-", ".xml");
      try {
        Files.writeString(file, addedTo(profiles), StandardCharsets.ISO_8859_1);
        Bridge.setVariable(Bridge.utf8(variable), Bridge.utf8(file.toString()));
        long node = openNode.getAsLong();
        offered = true;
        return node;
      } finally {
        Bridge.setVariable(Bridge.utf8(variable), Bridge.utf8(own));
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new TransportException("cannot add Belay's profile to " + variable + ": " + e, e);
    }
  }
}
