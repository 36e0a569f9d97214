package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Dialect;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Library;
import dev.belay.core.text.Wording;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Checks what needs no instance of a tree: node IDs and numbers of children. */
final class ShapeCheck {
  private final TreeLoader loader;
  private final Library library;
  private final Findings findings;
  private final Map<String, String> advice = new HashMap<>();

  ShapeCheck(TreeLoader loader, Library library, Findings findings) {
    this.loader = loader;
    this.library = library;
    this.findings = findings;
  }

  void check(Declaration node) {
    if (library.isCall(node)) {
      if (!node.isFromJava() && !node.children().isEmpty()) {
        findings.add(Level.FATAL, node, "takes no children", "put them in the tree that it calls");
      }
    } else if (!node.id().isEmpty()) {
      NodeType type = loader.typeOf(node);
      if (type == null) {
        reportUnknown(node);
      } else {
        checkChildren(node, type);
      }
    }
    for (Declaration child : node.children()) {
      check(child);
    }
  }

  private void checkChildren(Declaration node, NodeType type) {
    int count = node.children().size();
    int min = type.minChildren();
    int max = type.maxChildren();
    if (count < min || count > max) {
      String wanted = max == Integer.MAX_VALUE ? "at least " + min : min + " to " + max;
      findings.add(
          Level.FATAL,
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
      findings.add(
          Level.FATAL,
          node,
          "has several AsyncSequence children, which would keep halting each other",
          "make all but the last a Sequence");
    }
  }

  private void reportUnknown(Declaration node) {
    if (!findings.isFull(loader.unknownLevel())) {
      findings.add(
          loader.unknownLevel(),
          node.place(),
          node.name().equals(node.id()) ? "" : node.toString(),
          "unknown node " + Wording.quote(node.id()),
          advice.computeIfAbsent(node.id(), this::adviceFor));
    }
  }

  private String adviceFor(String id) {
    Optional<String> successor = Dialect.successorOf(id);
    if (successor.isPresent()) {
      return successor.get();
    }

    if (library.trees.containsKey(id)) {
      return "that is a tree; call it with <SubTree ID=" + Wording.quote(id) + "/>";
    }
    if (library.modelled.contains(id)) {
      return loader.assumeUnknown
          ? ""
          : "the file's model describes it, but its code is not loaded";
    }
    return Wording.didYouMean(
        id,
        loader.registry.types().stream().map(NodeType::id).toList(),
        loader.assumeUnknown ? "" : "register it, or load the plugin that has it");
  }
}
