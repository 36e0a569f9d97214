package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Walks trees as their subtrees would expand them, to refuse cycles and sizes before building. */
final class Expansion {
  private final Library library;
  private final NodeRegistry registry;
  private final Report report;
  private final Set<String> calls = new LinkedHashSet<>();
  private int nodes;
  private long attributes;
  private long chars;

  /** The IDs of the trees that have been walked. */
  final Set<String> reached = new HashSet<>();

  Expansion(Library library, NodeRegistry registry, Report report) {
    this.library = library;
    this.registry = registry;
    this.report = report;
  }

  /** Whether the tree may be built. The limits cover all trees that are given here, together. */
  boolean admits(String id, NodeSpec root) {
    calls.clear();
    calls.add(id);
    reached.add(id);
    return visit(root, 1);
  }

  boolean isSpent() {
    return nodes > Limits.NODES || attributes > Limits.ATTRIBUTES || chars > Limits.ATTRIBUTE_CHARS;
  }

  private boolean visit(NodeSpec node, int depth) {
    nodes++;
    attributes += node.attributeCount();
    for (int i = 0; i < node.attributeCount(); i++) {
      chars += node.attributeValue(i) instanceof String text ? text.length() : 0;
    }
    if (depth > Limits.DEPTH || isSpent()) {
      report.add(Severity.FATAL, node, "with its subtrees, the tree " + excess(depth), "");
      return false;
    }
    String called = node.isFromJava() ? null : library.calledTree(node, registry);
    if (called != null) {
      return visitCall(node, called, depth);
    }
    for (NodeSpec child : node.children()) {
      if (!visit(child, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean visitCall(NodeSpec call, String id, int depth) {
    if (!calls.add(id)) {
      String cycle = String.join(" -> ", calls) + " -> " + id;
      report.add(Severity.FATAL, call, "a tree calls itself: " + cycle, "use Repeat for a loop");
      return false;
    }
    reached.add(id);
    attributes += library.subtreePorts.getOrDefault(id, Map.of()).size();
    NodeSpec body = library.bodyOf(call);
    boolean admitted = body == null || visit(body, depth + 1);
    calls.remove(id);
    return admitted;
  }

  private String excess(int depth) {
    if (depth > Limits.DEPTH) {
      return "is nested more than " + Limits.DEPTH + " deep";
    }
    if (nodes > Limits.NODES) {
      return "has more than " + Limits.NODES + " nodes";
    }
    return attributes > Limits.ATTRIBUTES
        ? "has more than " + Limits.ATTRIBUTES + " attributes"
        : "has more than " + (Limits.ATTRIBUTE_CHARS >> 20) + " MB of attribute text";
  }
}
