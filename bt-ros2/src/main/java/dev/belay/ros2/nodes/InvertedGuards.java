package dev.belay.ros2.nodes;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses, at load, a guard that an {@code Inverter} would make pass when its data is missing, and
 * warns of a {@code PauseWhen} that would not pause then.
 */
final class InvertedGuards {
  private final Set<NodeConfig> conditions = new HashSet<>();

  private InvertedGuards() {}

  /** For the constructor of a condition that fails without data. */
  static void refuse(NodeConfig condition) {
    InvertedGuards check = condition.treeLocal(InvertedGuards.class, InvertedGuards::new);
    if (check.conditions.isEmpty()) {
      condition.checkWholeTree(root -> check.visit(root, false, false, false));
    }
    check.conditions.add(condition);
  }

  private void visit(Node node, boolean inGuard, boolean inPause, boolean inverted) {
    if (inPause && !inverted && conditions.contains(node.config())) {
      node.config()
          .warn(
              "fails without data, so missing data would not pause the work",
              "test that it is safe to go on, and put an Inverter above that");
    } else if (inGuard && inverted && conditions.contains(node.config())) {
      node.config()
          .reportError(
              "is inverted in a guard, so missing data would let the work go on",
              "take the Inverter away, write the value to a port, and test it in a ScriptCondition");
    }
    String id = node.config().type().isBuiltIn() ? node.config().id() : "";
    List<Node> children = node.children();
    for (int i = 0; i < children.size(); i++) {
      boolean isCondition = inGuard || inPause;
      boolean beginsPause = !isCondition && node.config().id().equals("PauseWhen") && i == 0;
      boolean beginsGuard =
          !isCondition && id.equals("ReactiveSequence") && i < children.size() - 1;
      visit(
          children.get(i),
          inGuard || beginsGuard,
          inPause || beginsPause,
          isCondition && inverted != id.equals("Inverter"));
    }
  }
}
