package dev.belay.core;

import dev.belay.core.script.Literal;
import dev.belay.core.store.Entry;
import dev.belay.core.store.Scope;
import dev.belay.core.value.Data;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The keys and values of one subtree instance. A key that the subtree remaps leads to its parent's
 * entry, and {@code @key} to the main tree's. Each call is atomic and safe from any thread; values
 * should be immutable.
 */
public final class Blackboard {
  final Scope scope;

  Blackboard(Scope scope) {
    this.scope = scope;
  }

  /** The value as it is stored; empty if there is none. The key may be a path, as in a port. */
  public Optional<Object> get(String key) {
    Entry entry = scope.findPath(key);
    Object held = entry == null ? null : entry.tryRead();
    return Optional.ofNullable(held instanceof Literal literal ? literal.shown() : held);
  }

  /**
   * The value, converted as for a port of that type; empty if the key has none.
   *
   * @throws IllegalArgumentException if it does not convert
   */
  public <T> Optional<T> get(String key, Class<T> type) {
    return held(key).map(value -> scope.converters.convert(value, type));
  }

  /** As {@link #get(String, Class)}, for a list. */
  public <E> Optional<List<E>> getList(String key, Class<E> element) {
    return held(key).map(value -> scope.converters.convertList(value, element));
  }

  /**
   * Writes a value. Text is converted to the entry's type.
   *
   * @throws IllegalArgumentException if the entry's type cannot take it
   */
  public void set(String key, Object value) {
    scope.write(key, scope.slot(key), Objects.requireNonNull(value));
  }

  /** Removes one of this blackboard's own entries. A key that leads elsewhere is left alone. */
  public void unset(String key) {
    scope.unset(key);
  }

  /** How often the key has been written, equal values included. */
  public long writeCount(String key) {
    Entry entry = scope.find(key);
    return entry == null ? 0 : entry.live().writes();
  }

  /** This blackboard's own entries that have a value, by key. */
  public SortedMap<String, Object> snapshot() {
    return scope.snapshot();
  }

  Map<String, Progress.Value> save() {
    Map<String, Progress.Value> saved = new TreeMap<>();
    for (String key : scope.snapshot().keySet()) {
      Entry entry = scope.ownSlot(key);
      Object held = entry.held();
      if (held instanceof Literal literal) {
        held = new Data.Bare(literal.text());
      } else if (held instanceof Queue<?> queue) {
        held = new ArrayDeque<>(queue);
      } else if (held instanceof Enum<?> constant && constant.getDeclaringClass() == entry.type()) {
        held = new Data.Bare(constant.name());
      }
      if (held != null) {
        saved.put(key, new Progress.Value(held, entry.writes()));
      }
    }
    return saved;
  }

  void restore(Map<String, Progress.Value> saved) {
    scope.snapshot().keySet().stream().filter(key -> !saved.containsKey(key)).forEach(scope::unset);
    saved.forEach((key, value) -> scope.ownSlot(key).restore(value.value(), value.writes()));
  }

  private Optional<Object> held(String key) {
    return Optional.ofNullable(scope.findPath(key)).map(Entry::tryRead);
  }
}
