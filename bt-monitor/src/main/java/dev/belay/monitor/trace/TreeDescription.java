package dev.belay.monitor.trace;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeKind;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Subtree;
import dev.belay.core.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The structure of a tree, as a trace's {@code tree} line has it. */
public final class TreeDescription {

  private TreeDescription() {}

  static TraceObject addTo(TraceObject line, Tree tree) {
    IdentityHashMap<Subtree, Integer> scopes = new IdentityHashMap<>();
    tree.subtrees().forEach(subtree -> scopes.put(subtree, scopes.size()));
    IdentityHashMap<Node, Integer> parents = new IdentityHashMap<>();
    List<TraceObject> nodes = new ArrayList<>();
    for (Node node : tree.nodes()) {
      node.children().forEach(child -> parents.put(child, node.config().uid()));
      nodes.add(describe(node.config(), parents.get(node), scopes.get(node.config().subtree())));
    }
    return line.with("id", tree.id())
        .with("scopes", scopeNames(tree))
        .with("nodes", nodes)
        .with("types", typesOf(tree).stream().map(TreeDescription::describe).toList());
  }

  /** What Groot2 calls each of {@link Tree#subtrees}: its path, or the main tree's ID. */
  public static List<String> scopeNames(Tree tree) {
    return tree.subtrees().stream()
        .map(each -> each.path().isEmpty() ? each.id() : each.path())
        .toList();
  }

  /** The types in use, by ID. Subtrees are not among them. */
  public static Collection<NodeType> typesOf(Tree tree) {
    Map<String, NodeType> types = new TreeMap<>();
    for (Node node : tree.nodes()) {
      if (node.config().kind() != NodeKind.SUBTREE) {
        types.put(node.config().id(), node.config().type());
      }
    }
    return types.values();
  }

  private static TraceObject describe(
      NodeConfig node, @Nullable Integer parent, @Nullable Integer scope) {
    boolean isSubtree = node.kind() == NodeKind.SUBTREE;
    return new TraceObject()
        .with("uid", node.uid())
        .with("parent", parent)
        .with("name", node.name())
        .with("type", isSubtree ? NodeKind.SUBTREE.tag() : node.id())
        .with("kind", node.kind().tag())
        .with("subtree", isSubtree ? node.id() : null)
        .with("path", node.path())
        .with("source", node.position().toString())
        .with("scope", scope)
        .with("ports", unlessEmpty(node.ports()))
        .with("keys", unlessEmpty(node.keys()))
        .with("scripts", unlessEmpty(node.conditions()))
        .with("script_keys", node.scriptKeys().isEmpty() ? null : node.scriptKeys());
  }

  private static @Nullable Map<String, String> unlessEmpty(Map<String, String> texts) {
    return texts.isEmpty() ? null : texts;
  }

  private static TraceObject describe(NodeType type) {
    List<TraceObject> ports = new ArrayList<>();
    type.portDirections().forEach((port, direction) -> ports.add(describe(port, direction)));
    return new TraceObject().with("id", type.id()).with("ports", ports);
  }

  private static TraceObject describe(Port<?> port, Port.Direction direction) {
    String way =
        switch (direction) {
          case IN -> "in";
          case OUT -> "out";
          case INOUT -> "inout";
        };
    return new TraceObject()
        .with("name", port.name())
        .with("direction", way)
        .with("type", port.typeName())
        .with("description", port.description())
        .with("default", port.defaultText().orElse(null));
  }
}
