package dev.belay.mission;

import dev.belay.core.Diagnostic;
import dev.belay.core.Tree;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.mission.status.Texts;
import java.util.List;
import java.util.function.Supplier;

/** The trees that are served. A mission keeps the version that it started with. Thread-safe. */
final class ServedTrees {
  private final Supplier<TreeOptions.Builder> options;
  private volatile TreeDocument document;
  private volatile List<Diagnostic> warnings = List.of();

  /** Serves trees without checking them. */
  ServedTrees(TreeDocument document, Supplier<TreeOptions.Builder> options) {
    this.document = document;
    this.options = options;
  }

  /** Serves these trees from now on, unless any of them has an error. */
  void replace(TreeDocument next) {
    List<Diagnostic> findings = next.check(options.get().set(TreeServer.PAYLOAD, "").build());
    List<String> errors =
        findings.stream().filter(Diagnostic::isError).map(Diagnostic::toString).toList();
    if (!errors.isEmpty() || next.treeIds().isEmpty()) {
      throw new RefusedTreesException(
          errors.isEmpty() ? "there is no tree" : String.join("\n", errors), findings);
    }
    document = next;
    warnings = findings;
  }

  List<String> ids() {
    return document.treeIds();
  }

  List<Diagnostic> warnings() {
    return warnings;
  }

  /** Builds a goal's tree, and throws if the goal names none or its payload does not fit. */
  Tree instantiate(ExecuteTree.Goal goal) {
    TreeDocument trees = document;
    String id = goal.targetTree();
    if (!trees.treeIds().contains(id)) {
      throw new IllegalArgumentException(
          "there is no tree "
              + Texts.quote(id)
              + "; there are "
              + String.join(", ", trees.treeIds()));
    }
    return trees.instantiate(
        id, options.get().setLiteral(TreeServer.PAYLOAD, goal.payload()).build());
  }
}
