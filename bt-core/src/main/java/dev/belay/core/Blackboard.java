package dev.belay.core;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys and values of one subtree instance. A key that the subtree remaps leads to its parent's
 * entry, and {@code @key} to the main tree's. Each call is atomic and safe from any thread; values
 * should be immutable.
 */
public final class Blackboard {
  /** Which keys lead to the parent without being remapped by name. */
  enum Sharing {
    NONE,
    /** All but those that start with an underscore. */
    PUBLIC,
    ALL
  }

  final Conversions conversions;
  private final @Nullable Blackboard parent;
  private final Blackboard root;
  private final Map<String, String> remapped;
  private final Sharing sharing;

  private final Map<String, Entry> slots = new ConcurrentHashMap<>(2);

  Blackboard(Conversions conversions) {
    this.conversions = conversions;
    this.parent = null;
    this.root = this;
    this.remapped = Map.of();
    this.sharing = Sharing.NONE;
  }

  Blackboard(Blackboard parent, Map<String, String> remapped, Sharing sharing) {
    this.conversions = parent.conversions;
    this.parent = parent;
    this.root = parent.root;
    this.remapped = remapped;
    this.sharing = sharing;
  }

  /** The value as it is stored; empty if the key has none. */
  public Optional<Object> get(String key) {
    Entry entry = find(key);
    return Optional.ofNullable(entry == null ? null : entry.value());
  }

  /**
   * The value, converted as for a port of that type; empty if the key has none.
   *
   * @throws IllegalArgumentException if it does not convert
   */
  public <T> Optional<T> get(String key, Class<T> type) {
    return get(key).map(value -> conversions.convert(value, type));
  }

  /** As {@link #get(String, Class)}, for a list. */
  @SuppressWarnings("unchecked") // Each element has been converted.
  public <E> Optional<List<E>> getList(String key, Class<E> element) {
    return get(key)
        .map(value -> (List<E>) conversions.convert(value, List.class, Conversions.boxed(element)));
  }

  /**
   * Writes a value. Text is converted to the entry's type.
   *
   * @throws IllegalArgumentException if the entry's type cannot take it
   */
  public void set(String key, Object value) {
    write(key, slot(key), Objects.requireNonNull(value));
  }

  /** Removes one of this blackboard's own entries. A key that leads elsewhere is left alone. */
  public void unset(String key) {
    Entry entry = slots.get(key);
    if (entry != null && entry.owner == this) {
      String outer = outerKey(key);
      entry.unset(outer == null || parent == null ? null : parent.slot(outer));
    }
  }

  /** How often the key has been written, equal values included. */
  public long writeCount(String key) {
    Entry entry = find(key);
    return entry == null ? 0 : entry.live().writes();
  }

  /** This blackboard's own entries that have a value, by key. */
  public SortedMap<String, Object> snapshot() {
    SortedMap<String, Object> values = new TreeMap<>();
    for (Entry entry : slots.values()) {
      Object value = entry.value();
      if (value != null && entry.live().owner == this) {
        values.put(entry.key, value);
      }
    }
    return Collections.unmodifiableSortedMap(values);
  }

  boolean isRoot() {
    return parent == null;
  }

  void write(String key, Entry slot, Object value) {
    Entry entry = slot.live();
    entry.set(value, entry.owner == this || key.startsWith("@"));
  }

  /** The slot that a key leads to. It is made if need be, but not declared. */
  Entry slot(String key) {
    if (key.startsWith("@")) {
      return root.slots.computeIfAbsent(key.substring(1), name -> new Entry(root, name));
    }
    Entry entry = slots.get(key);
    if (entry != null) {
      return entry;
    }
    String outer = outerKey(key);
    return outer == null || parent == null ? ownSlot(key) : parent.slot(outer);
  }

  /** A slot here, whatever the key would otherwise lead to. */
  Entry ownSlot(String key) {
    return slots.computeIfAbsent(key, name -> new Entry(this, name));
  }

  private @Nullable Entry find(String key) {
    if (key.startsWith("@")) {
      return root.slots.get(key.substring(1));
    }
    Entry entry = slots.get(key);
    if (entry != null || parent == null) {
      return entry;
    }
    String outer = outerKey(key);
    return outer == null ? null : parent.find(outer);
  }

  private @Nullable String outerKey(String key) {
    boolean shared = sharing == Sharing.ALL || (sharing == Sharing.PUBLIC && !key.startsWith("_"));
    return remapped.getOrDefault(key, shared ? key : null);
  }
}
