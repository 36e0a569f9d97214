package dev.belay.ros2;

import dev.belay.core.Control;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Warns, at load, of branches that run together and command the same part of the robot. */
final class ResourceCheck {
  private final Map<NodeConfig, Supplier<List<String>>> pending = new HashMap<>();

  private ResourceCheck() {}

  /** For a node's constructor. The names are asked for when every node is made. */
  static void add(NodeConfig config, Supplier<List<String>> names) {
    ResourceCheck check = config.treeLocal(ResourceCheck.class, ResourceCheck::new);
    check.pending.put(config, names);
    if (check.pending.size() == 1) {
      config.checkWholeTree(check::run);
    }
  }

  private void run(Node root) {
    usersBelow(root);
    pending.clear();
  }

  /** The first node in a branch that uses each resource. */
  private Map<String, Node> usersBelow(Node node) {
    Map<String, Node> users = new LinkedHashMap<>();
    namesOf(node.config()).forEach(name -> users.put(name, node));
    boolean together = node instanceof Control control && control.runsChildrenTogether();
    for (Node child : node.children()) {
      usersBelow(child)
          .forEach(
              (name, user) -> {
                Node rival = users.putIfAbsent(name, user);
                if (rival != null && together) {
                  user.config()
                      .warn(
                          "commands "
                              + name
                              + ", as "
                              + rival
                              + " does, and "
                              + node
                              + " can run both at once; the later one would fail with RESOURCE_BUSY",
                          "run them in turn, or set the port \"uses\" on one of them");
                }
              });
    }
    return users;
  }

  private List<String> namesOf(NodeConfig config) {
    try {
      return pending.getOrDefault(config, List::of).get();
    } catch (PortException knownOnlyAtRunTime) {
      return List.of();
    } catch (IllegalArgumentException e) {
      if (config.isGiven(ActionPorts.USES)) {
        config.reportError("port \"uses\": " + e.getMessage(), "");
      }
      return List.of();
    }
  }
}
