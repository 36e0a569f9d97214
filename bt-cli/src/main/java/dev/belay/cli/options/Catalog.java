package dev.belay.cli.options;

import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.core.Diagnostic;
import dev.belay.core.NodeRegistry;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.mission.StandardNodes;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.NodeName;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import java.util.List;

/** The message layouts and node types of a command that joins no graph. */
public record Catalog(Interfaces interfaces, NodeRegistry registry) {
  public TreeLoader loader() {
    return StandardNodes.loader(registry, interfaces);
  }

  /** Checks trees on a network that exists only in memory. */
  public List<Diagnostic> check(
      TreeDocument document, TreeOptions.Builder options, Invocation invocation) {
    NodeName node = invocation.rosArguments().node(Session.NODE_NAME);
    var clock = new ManualClock();
    try (RosContext ros =
        RosContext.builder(new InMemoryNetwork(clock).join(node), interfaces)
            .scheduler(clock)
            .closeAtExit(false)
            .build()) {
      return document.check(options.service(RosContext.class, ros).build());
    }
  }
}
