package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Checks what needs no instance of a tree: node IDs and numbers of children. */
final class ShapeCheck {
  private final TreeLoader loader;
  private final Library library;
  private final Report report;
  private final Map<String, String> advice = new HashMap<>();

  ShapeCheck(TreeLoader loader, Library library, Report report) {
    this.loader = loader;
    this.library = library;
    this.report = report;
  }

  void check(NodeSpec node) {
    if (library.calledTree(node, loader.registry) != null) {
      if (!node.isFromJava() && !node.children().isEmpty()) {
        report.add(Severity.FATAL, node, "takes no children", "put them in the tree that it calls");
      }
    } else if (!node.id().isEmpty()) {
      NodeType type = loader.typeOf(node);
      if (type == null) {
        reportUnknown(node);
      } else {
        checkChildren(node, type);
      }
    }
    for (NodeSpec child : node.children()) {
      check(child);
    }
  }

  private void checkChildren(NodeSpec node, NodeType type) {
    int count = node.children().size();
    int min = type.minChildren();
    int max = type.maxChildren();
    if (count < min || count > max) {
      String wanted = max == Integer.MAX_VALUE ? "at least " + min : min + " to " + max;
      report.add(
          Severity.FATAL,
          node,
          max == 0
              ? "takes no children"
              : "takes %s %s, not %d"
                  .formatted(
                      min == max ? min : wanted,
                      min == 1 && (max == 1 || max == Integer.MAX_VALUE) ? "child" : "children",
                      count),
          max == 1 && count > 1 ? "put them in a <Sequence>" : "");
    }
    if (type.id().equals("ReactiveSequence")
        && node.children().stream().filter(child -> child.id().equals("AsyncSequence")).count()
            > 1) {
      report.add(
          Severity.FATAL,
          node,
          "has several AsyncSequence children, which would keep halting each other",
          "make all but the last a Sequence");
    }
  }

  private void reportUnknown(NodeSpec node) {
    if (!report.isFull(loader.unknownSeverity())) {
      report.add(
          loader.unknownSeverity(),
          node.position(),
          node.name().equals(node.id()) ? "" : node.toString(),
          "unknown node " + Messages.quote(node.id()),
          advice.computeIfAbsent(node.id(), this::adviceFor));
    }
  }

  private String adviceFor(String id) {
    Optional<String> known = Dialect.successorOf(id).or(() -> loader.registry.hintFor(id));
    if (known.isPresent()) {
      return known.get();
    }
    if (library.trees.containsKey(id)) {
      return "that is a tree; call it with <SubTree ID=" + Messages.quote(id) + "/>";
    }
    if (library.modelled.contains(id)) {
      return loader.assumeUnknown
          ? ""
          : "the file's model describes it, but its code is not loaded";
    }
    return Messages.didYouMean(
        id,
        loader.registry.types().stream().map(NodeType::id).toList(),
        loader.assumeUnknown ? "" : "register it, or load the plugin that has it");
  }
}
