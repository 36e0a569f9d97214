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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A tree's blackboards as their nodes see them: each one's own entries, and the outer entries that
 * its nodes' ports lead to.
 */
public final class BlackboardWatch {
  /** Takes a change, and returns false to hear of it again next time. */
  interface Listener {
    boolean changed(int scope, String key, @Nullable Object value);
  }

  private record Scope(Blackboard board, Set<String> portKeys, Map<String, Object> reported) {}

  private final List<Scope> scopes = new ArrayList<>();

  public BlackboardWatch(Tree tree) {
    IdentityHashMap<Subtree, Scope> bySubtree = new IdentityHashMap<>();
    for (Subtree subtree : tree.subtrees()) {
      Scope scope = new Scope(subtree.blackboard(), new HashSet<>(), new HashMap<>());
      scopes.add(scope);
      bySubtree.put(subtree, scope);
    }
    for (Node node : tree.nodes()) {
      Scope scope = requireNonNull(bySubtree.get(node.config().subtree()));
      scope.portKeys().addAll(node.config().keys().values());
    }
  }

  /** The present values, for the subtree at this index of {@link Tree#subtrees}. Thread-safe. */
  public Map<String, Object> values(int index) {
    Scope scope = scopes.get(index);
    Map<String, Object> values = new TreeMap<>(scope.board().snapshot());
    for (String key : scope.portKeys()) {
      scope.board().get(key).ifPresent(value -> values.putIfAbsent(key, value));
    }
    return values;
  }

  /** Tells of each entry that is not as last reported. A removed one has the value null. */
  void reportChanges(Listener listener) {
    for (int index = 0; index < scopes.size(); index++) {
      int scope = index;
      Map<String, Object> values = values(scope);
      Map<String, Object> reported = scopes.get(scope).reported();
      reported
          .keySet()
          .removeIf(key -> !values.containsKey(key) && listener.changed(scope, key, null));
      values.forEach(
          (key, value) -> {
            if (!isSame(value, reported.get(key)) && listener.changed(scope, key, value)) {
              reported.put(key, value);
            }
          });
    }
  }

  /** Only scalars are compared by value, since a tick must not pay for comparing two long paths. */
  private static boolean isSame(Object value, @Nullable Object earlier) {
    return value == earlier
        || ((value instanceof Number || value instanceof String) && value.equals(earlier));
  }
}
