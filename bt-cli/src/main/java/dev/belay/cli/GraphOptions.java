package dev.belay.cli;

import dev.belay.ros2.transport.Reach;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command joins the ROS graph. */
final class GraphOptions {
  static final String EMBEDDED = "fastdds";

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "fastdds, the embedded default, or rcljava.")
  private String transport = EMBEDDED;

  @Option(
      names = "--reach",
      paramLabel = "WHO",
      description =
          "Whom to talk to: graph (as any ROS 2 node), loopback (this host), or isolated=KEY (Belay"
              + " on this host with the same key). Default: loopback for sim, else graph.")
  private @Nullable Reach reach;

  String transport() {
    return transport;
  }

  Reach reachOr(Reach usual) {
    return reach == null ? usual : reach;
  }

  boolean isDefault() {
    return reach == null && transport.equals(EMBEDDED);
  }
}
