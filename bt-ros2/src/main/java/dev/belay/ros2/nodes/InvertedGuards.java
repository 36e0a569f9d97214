package dev.belay.ros2.nodes;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses, at load, a guard that an {@code Inverter} would make pass when its data is missing. */
final class InvertedGuards {
  private final Set<NodeConfig> conditions = new HashSet<>();

  private InvertedGuards() {}

  /** For the constructor of a condition that fails without data. */
  static void refuse(NodeConfig condition) {
    InvertedGuards check = condition.treeLocal(InvertedGuards.class, InvertedGuards::new);
    if (check.conditions.isEmpty()) {
      condition.checkWholeTree(root -> check.visit(root, false, false));
    }
    check.conditions.add(condition);
  }

  private void visit(Node node, boolean inGuard, boolean inverted) {
    if (inGuard && inverted && conditions.contains(node.config())) {
      node.config()
          .reportError(
              "is inverted in a guard, so missing data would let the work go on",
              "take the Inverter away, write the value to a port, and test it in a ScriptCondition");
    }
    String id = node.config().type().isBuiltIn() ? node.config().id() : "";
    List<Node> children = node.children();
    for (int i = 0; i < children.size(); i++) {
      boolean beginsGuard = !inGuard && id.equals("ReactiveSequence") && i < children.size() - 1;
      visit(children.get(i), inGuard || beginsGuard, inGuard && inverted != id.equals("Inverter"));
    }
  }
}
