package dev.belay.ros2.nodes;

import dev.belay.core.Node;
import dev.belay.core.Status;
import java.util.ArrayList;
import java.util.List;

/** The branches that could be halted if a leaf were RUNNING. */
final class Siblings {
  private final List<Node> branches = new ArrayList<>();

  /** Finds the branches beside the leaf and beside its ancestors. The tree must be loaded. */
  Siblings(Node leaf) {
    Node at = leaf.config().tree().root();
    while (!at.equals(leaf)) {
      // UIDs count depth first, so the leaf is under the last child that does not come after it.
      List<Node> children = at.children();
      Node next =
          children.stream()
              .filter(child -> child.config().uid() <= leaf.config().uid())
              .reduce((earlier, later) -> later)
              .orElseThrow();
      if (!at.config().type().id().startsWith("Parallel")) {
        children.stream().filter(child -> !child.equals(next)).forEach(branches::add);
      }
      at = next;
    }
  }

  boolean isAnyRunning() {
    return branches.stream().anyMatch(branch -> branch.status() == Status.RUNNING);
  }
}
