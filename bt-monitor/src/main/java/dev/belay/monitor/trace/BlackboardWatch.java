package dev.belay.monitor.trace;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Blackboard;
import dev.belay.core.Node;
import dev.belay.core.Subtree;
import dev.belay.core.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A tree's blackboards as their nodes see them: each one's own entries, and the outer entries that
 * its nodes' ports and scripts lead to.
 */
public final class BlackboardWatch {
  /** Takes a change, and returns false if it should be reported again next time. */
  interface Listener {
    boolean changed(int scope, String key, @Nullable Object value);
  }

  private record Scope(
      int index, Blackboard board, Set<String> usedKeys, Map<String, Object> reported) {}

  /** The keys of a node's ports and scripts. */
  private record Use(Scope scope, List<String> keys) {}

  private final List<Scope> scopes = new ArrayList<>();

  /** In the order of the nodes' UIDs. */
  private final List<Use> uses = new ArrayList<>();

  public BlackboardWatch(Tree tree) {
    IdentityHashMap<Subtree, Scope> bySubtree = new IdentityHashMap<>();
    for (Subtree subtree : tree.subtrees()) {
      var scope = new Scope(scopes.size(), subtree.blackboard(), new HashSet<>(), new HashMap<>());
      scopes.add(scope);
      bySubtree.put(subtree, scope);
    }
    for (Node node : tree.nodes()) {
      Scope scope = requireNonNull(bySubtree.get(node.config().subtree()));
      Set<String> keys = new LinkedHashSet<>(node.config().keys().values());
      keys.addAll(node.config().scriptKeys());
      scope.usedKeys().addAll(keys);
      uses.add(new Use(scope, List.copyOf(keys)));
    }
  }

  private Use useOf(Node node) {
    return uses.get(node.config().uid() - 1);
  }

  int scopeOf(Node node) {
    return useOf(node).scope().index();
  }

  List<String> keysOf(Node node) {
    return useOf(node).keys();
  }

  /** The present values, for the subtree at this index of {@link Tree#subtrees}. Thread-safe. */
  public Map<String, Object> values(int index) {
    Scope scope = scopes.get(index);
    Map<String, Object> values = new TreeMap<>(scope.board().snapshot());
    for (String key : scope.usedKeys()) {
      scope.board().get(key).ifPresent(value -> values.putIfAbsent(key, value));
    }
    return values;
  }

  /** Tells of each entry that is not as last reported. A removed one has the value null. */
  void reportChanges(Listener listener) {
    for (Scope scope : scopes) {
      Map<String, Object> values = values(scope.index());
      scope
          .reported()
          .keySet()
          .removeIf(key -> !values.containsKey(key) && listener.changed(scope.index(), key, null));
      values.forEach((key, value) -> report(scope, key, value, listener));
    }
  }

  /** The same, for the entries that one node uses. */
  void reportChanges(Node node, Listener listener) {
    Use use = useOf(node);
    Scope scope = use.scope();
    for (int i = 0; i < use.keys().size(); i++) {
      String key = use.keys().get(i);
      Object value = scope.board().get(key).orElse(null);
      if (value != null) {
        report(scope, key, value, listener);
      } else if (scope.reported().containsKey(key) && listener.changed(scope.index(), key, null)) {
        scope.reported().remove(key);
      }
    }
  }

  private static void report(Scope scope, String key, Object value, Listener listener) {
    if (!isSame(value, scope.reported().get(key)) && listener.changed(scope.index(), key, value)) {
      scope.reported().put(key, value);
    }
  }

  /** Only scalars are compared by value, since a tick must not pay for comparing two long paths. */
  private static boolean isSame(Object value, @Nullable Object earlier) {
    return value == earlier
        || ((value instanceof Number || value instanceof String) && value.equals(earlier));
  }
}
