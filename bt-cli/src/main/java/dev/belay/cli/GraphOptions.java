package dev.belay.cli;

import dev.belay.core.time.SteadyClock;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.time.Duration;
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

  /** Looks at the graph as a hidden node, which has no endpoint but its own announcement. */
  Survey survey(Invocation invocation, Duration patience) {
    RosArguments arguments = invocation.rosArguments();
    var options =
        new TransportOptions(
            new NodeName(arguments.node(Session.NODE_NAME).namespace(), "_belay_survey"),
            reachOr(new Reach.Graph()),
            Interfaces.bundled(Distro.JAZZY),
            arguments.environment(invocation.environment()));
    try (Transport looker = TransportProvider.named(transport).open(options)) {
      return Survey.of(looker.graph(), SteadyClock.system(), patience);
    }
  }

  boolean isDefault() {
    return reach == null && transport.equals(EMBEDDED);
  }
}
