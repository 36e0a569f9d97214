package dev.belay.core.load;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Walks trees as their subtrees would expand them, to refuse cycles and sizes before building. */
public final class Expansion {
  private final Library library;

  private final Findings findings;
  private final Set<String> calls = new LinkedHashSet<>();
  private int nodes;
  private long attributes;
  private long chars;

  /** The IDs of the trees that have been walked. */
  public final Set<String> reached = new HashSet<>();

  public Expansion(Library library, Findings findings) {
    this.library = library;

    this.findings = findings;
  }

  /** Whether the tree may be built. The limits cover all trees that are given here, together. */
  public boolean admits(String id, Declaration root) {
    calls.clear();
    calls.add(id);
    reached.add(id);
    return visit(root, 1);
  }

  public boolean isSpent() {
    return nodes > Limits.NODES || attributes > Limits.ATTRIBUTES || chars > Limits.ATTRIBUTE_CHARS;
  }

  private boolean visit(Declaration node, int depth) {
    nodes++;
    attributes += node.attributeCount();
    for (int i = 0; i < node.attributeCount(); i++) {
      chars += node.attributeValue(i) instanceof String text ? text.length() : 0;
    }
    if (depth > Limits.DEPTH || isSpent()) {
      findings.add(Level.FATAL, node, "with its subtrees, the tree " + excess(depth), "");
      return false;
    }
    if (!node.isFromJava() && library.isCall(node)) {
      return visitCall(node, node.id(), depth);
    }
    for (Declaration child : node.children()) {
      if (!visit(child, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean visitCall(Declaration call, String id, int depth) {
    if (!calls.add(id)) {
      String cycle = String.join(" -> ", calls) + " -> " + id;
      findings.add(Level.FATAL, call, "a tree calls itself: " + cycle, "use Repeat for a loop");
      return false;
    }
    reached.add(id);
    attributes += library.subtreePorts.getOrDefault(id, Map.of()).size();
    Declaration body = library.bodyOf(call);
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
