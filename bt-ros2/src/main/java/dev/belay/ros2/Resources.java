package dev.belay.ros2;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.ros2.transport.NodeName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Which running node commands which part of the robot, among all the trees of a context.
 * Thread-safe.
 */
final class Resources {
  private final Map<String, Node> holders = new HashMap<>();

  static Resources of(RosContext ros) {
    return ros.shared(Resources.class, Resources::new);
  }

  /** The full names of the resources in a node's {@code uses} port, or else its type's default. */
  static List<String> usedBy(NodeConfig config, Supplier<List<String>> ofItsType) {
    if (!config.isGiven(ActionPorts.USES)) {
      return ofItsType.get();
    }
    NodeName node = config.service(RosContext.class).transport().node();
    return config.read(ActionPorts.USES).stream()
        .map(String::strip)
        .filter(name -> !name.equalsIgnoreCase("none"))
        .map(node::qualify)
        .toList();
  }

  /** Gives a node all these resources or none. Returns the reason if another node holds one. */
  synchronized Optional<String> claim(Node node, List<String> names) {
    for (String name : names) {
      Node holder = holders.get(name);
      if (holder != null && !holder.equals(node)) {
        return Optional.of(
            name + " is commanded by " + holder + " (" + holder.config().position() + ")");
      }
    }
    names.forEach(name -> holders.put(name, node));
    return Optional.empty();
  }

  synchronized void release(Node node, List<String> names) {
    names.forEach(name -> holders.remove(name, node));
  }
}
