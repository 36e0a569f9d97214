package dev.belay.cli;

import dev.belay.core.Diagnostic;
import dev.belay.core.NodeRegistry;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.Interfaces;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.NodeName;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The message layouts and node types of one command. */
final class Catalog {
  private final Interfaces interfaces;
  private final Plugins plugins;
  private final Invocation invocation;

  Catalog(Interfaces interfaces, Plugins plugins, Invocation invocation) {
    this.interfaces = interfaces.withClassLoader(plugins.loader());
    this.plugins = plugins;
    this.invocation = invocation;
  }

  Interfaces interfaces() {
    return interfaces;
  }

  /** The user's nodes come last, so that they replace Nav2's. */
  NodeRegistry registry() {
    NodeRegistry registry = new NodeRegistry();
    RosNodes.register(registry, interfaces);
    Nav2Nodes.register(registry, interfaces);
    plugins.register(registry);
    return registry;
  }

  /** A loader that refuses a tree which would go wrong only when it is ticked. */
  TreeLoader loader(NodeRegistry registry) {
    return new TreeLoader(registry).strict().withPackageResolver(this::shareFolder);
  }

  private Optional<Path> shareFolder(String pkg) {
    if (!pkg.matches("\\w[\\w-]*")) {
      return Optional.empty();
    }
    // colcon gives each package a prefix of its own inside the install folder.
    return interfaces.prefixes().stream()
        .flatMap(prefix -> Stream.of(prefix, prefix.resolve(pkg)))
        .map(prefix -> prefix.resolve("share").resolve(pkg))
        .filter(Files::isDirectory)
        .findFirst();
  }

  /** Checks trees on a network that exists only in memory. */
  List<Diagnostic> check(TreeDocument document, TreeOptions.Builder options) {
    RosArguments arguments = invocation.rosArguments();
    NodeName node = arguments.node(Session.NODE_NAME);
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
