package dev.belay.mission;

import dev.belay.core.NodeRegistry;
import dev.belay.core.TreeLoader;
import dev.belay.msg.Interfaces;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.node.RosParameter;
import dev.belay.ros2.nodes.RosNodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The nodes and the loader that every {@link BelayNode} starts with, for work that needs no graph.
 */
public final class StandardNodes {
  private StandardNodes() {}

  /** The built-in nodes, those for any ROS interface, and Nav2's. */
  public static NodeRegistry registry(Interfaces interfaces) {
    return Nav2Nodes.register(
        RosNodes.register(new NodeRegistry().register(RosParameter.TYPE), interfaces), interfaces);
  }

  /** A loader that finds {@code ros_pkg} includes under the layouts' install prefixes. */
  public static TreeLoader loader(NodeRegistry registry, Interfaces interfaces) {
    return new TreeLoader(registry).withPackageResolver(pkg -> shareFolder(pkg, interfaces));
  }

  /** The share folder of a package under the layouts' install prefixes. */
  public static Optional<Path> shareFolder(String pkg, Interfaces interfaces) {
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
}
