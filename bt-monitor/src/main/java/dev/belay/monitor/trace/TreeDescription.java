package dev.belay.monitor.trace;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeKind;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Subtree;
import dev.belay.core.Tree;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The structure of a tree, as a trace's {@code tree} line has it. */
public final class TreeDescription {

  private TreeDescription() {}

  static void addTo(JsonObject line, Tree tree) {
    IdentityHashMap<Subtree, Integer> scopes = new IdentityHashMap<>();
    tree.subtrees().forEach(subtree -> scopes.put(subtree, scopes.size()));
    IdentityHashMap<Node, Integer> parents = new IdentityHashMap<>();
    JsonArray nodes = new JsonArray();
    for (Node node : tree.nodes()) {
      node.children().forEach(child -> parents.put(child, node.config().uid()));
      nodes.add(describe(node.config(), parents.get(node), scopes.get(node.config().subtree())));
    }
    JsonArray types = new JsonArray();
    typesOf(tree).forEach(type -> types.add(describe(type)));
    line.addProperty("id", tree.id());
    line.add("scopes", Values.whole(scopeNames(tree)));
    line.add("nodes", nodes);
    line.add("types", types);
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

  private static JsonObject describe(
      NodeConfig node, @Nullable Integer parent, @Nullable Integer scope) {
    boolean isSubtree = node.kind() == NodeKind.SUBTREE;
    JsonObject json = new JsonObject();
    json.addProperty("uid", node.uid());
    if (parent != null) {
      json.addProperty("parent", parent);
    }
    json.addProperty("name", node.name());
    json.addProperty("type", isSubtree ? NodeKind.SUBTREE.tag() : node.id());
    json.addProperty("kind", node.kind().tag());
    if (isSubtree) {
      json.addProperty("subtree", node.id());
    }
    json.addProperty("path", node.path());
    json.addProperty("source", node.position().toString());
    json.addProperty("scope", scope);
    addUnlessEmpty(json, "ports", node.ports());
    addUnlessEmpty(json, "keys", node.keys());
    addUnlessEmpty(json, "scripts", node.conditions());
    return json;
  }

  private static void addUnlessEmpty(JsonObject json, String name, Map<String, String> texts) {
    if (!texts.isEmpty()) {
      JsonObject object = new JsonObject();
      texts.forEach(object::addProperty);
      json.add(name, object);
    }
  }

  private static JsonObject describe(NodeType type) {
    JsonArray ports = new JsonArray();
    type.portDirections().forEach((port, direction) -> ports.add(describe(port, direction)));
    JsonObject json = new JsonObject();
    json.addProperty("id", type.id());
    json.add("ports", ports);
    return json;
  }

  private static JsonObject describe(Port<?> port, Port.Direction direction) {
    JsonObject json = new JsonObject();
    json.addProperty("name", port.name());
    json.addProperty(
        "direction",
        switch (direction) {
          case IN -> "in";
          case OUT -> "out";
          case INOUT -> "inout";
        });
    json.addProperty("type", port.typeName());
    json.addProperty("description", port.description());
    port.defaultText().ifPresent(text -> json.addProperty("default", text));
    return json;
  }
}
