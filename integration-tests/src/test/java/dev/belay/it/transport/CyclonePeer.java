package dev.belay.it.transport;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.ros2.transport.Reach;
import dev.belay.transport.fastdds.IsolatedNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds and starts {@code src/test/c/peer.c}. */
final class CyclonePeer {
  static final Path SOURCES =
      Path.of(System.getProperty("belay.root"), "integration-tests/src/test/c");

  private static final String CONFIGURATION =
      """
      <General>
        <Interfaces><NetworkInterface address="127.0.0.1" multicast="true"/></Interfaces>
        <AllowMulticast>spdp</AllowMulticast>
      </General>
      <Discovery><SPDPMulticastAddress>%s</SPDPMulticastAddress></Discovery>
      """;

  private final Path program;

  CyclonePeer(Path folder) {
    // Without -t, idlc adds type information, which ROS 2's nodes do not send.
    String script =
        "cd \"$1\" && idlc -t \"$2/drive.idl\" && cc -Wall -Werror -I. \"$2/peer.c\" drive.c -lddsc -o peer";
    try (ChildProcess build =
        ChildProcess.start(
            List.of("sh", "-c", script, "sh", folder.toString(), SOURCES.toString()))) {
      build.expectExit(0);
    }
    program = folder.resolve("peer");
  }

  /** Starts one on a host of the test's own, with the settings that a ROS 2 node has by default. */
  ChildProcess startOn(NetworkNamespace host, String mode) {
    return host.start(
        List.of(program.toString(), "0", "", mode),
        Map.of(
            "CYCLONEDDS_URI", "<Discovery><ParticipantIndex>auto</ParticipantIndex></Discovery>"));
  }

  ChildProcess start(Reach.Isolated reach, String... arguments) {
    IsolatedNetwork network = IsolatedNetwork.of(reach);
    List<String> command =
        new ArrayList<>(List.of(program.toString(), "" + network.domain(), network.partition()));
    command.addAll(List.of(arguments));
    return ChildProcess.start(
        command, Map.of("CYCLONEDDS_URI", CONFIGURATION.formatted(network.group())));
  }
}
