package dev.belay.core.store;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The slots of one blackboard, and which of its keys lead to its parent's. Thread-safe. */
public final class Scope {
  /** Which keys lead to the parent without being remapped by name. */
  public enum Sharing {
    NONE,
    /** All but those that start with an underscore. */
    PUBLIC,
    ALL
  }

  /** Shared by the whole tree. */
  public final Converters converters;

  /** Shared by the whole tree. */
  public final Steps steps;

  private final @Nullable Scope parent;
  private final Scope root;
  private final Map<String, String> remapped;
  private final Sharing sharing;
  private final Map<String, Entry> slots = new ConcurrentHashMap<>(2);

  public Scope(Converters converters, Steps steps) {
    this.steps = steps;
    this.converters = converters;
    this.parent = null;
    this.root = this;
    this.remapped = Map.of();
    this.sharing = Sharing.NONE;
  }

  public Scope(Scope parent, Map<String, String> remapped, Sharing sharing) {
    this.converters = parent.converters;
    this.steps = parent.steps;
    this.parent = parent;
    this.root = parent.root;
    this.remapped = remapped;
    this.sharing = sharing;
  }

  public boolean isRoot() {
    return parent == null;
  }

  /** Writes the slot that this key led to. */
  public void write(String key, Entry slot, Object value) {
    Entry entry = slot.live();
    entry.set(value, entry.owner == this || key.startsWith("@"));
  }

  /** The slot that a key leads to. It is made if need be, but not declared. */
  public Entry slot(String key) {
    if (key.startsWith("@")) {
      return root.ownSlot(key.substring(1));
    }
    Entry entry = slots.get(key);
    if (entry != null) {
      return entry;
    }
    String outer = outerKey(key);
    return outer == null || parent == null ? ownSlot(key) : parent.slot(outer);
  }

  /** A slot here, whatever the key would otherwise lead to. */
  public Entry ownSlot(String key) {
    Entry known = slots.get(key);
    if (known != null) {
      return known;
    }
    int dot = PathStep.lastDot(key);
    PathStep path =
        dot < 0 ? null : new PathStep(slot(key.substring(0, dot)), key.substring(dot + 1));
    return slots.computeIfAbsent(key, name -> new Entry(this, name, path));
  }

  /** The slot that a key leads to, if it has been made. */
  public @Nullable Entry find(String key) {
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

  /** As {@link #find}, but if the key is a path into an existing slot, it makes the path's slot. */
  public @Nullable Entry findPath(String key) {
    Entry entry = find(key);
    int dot = entry == null ? PathStep.lastDot(key) : -1;
    return dot >= 0 && findPath(key.substring(0, dot)) != null ? slot(key) : entry;
  }

  /** Whether a key is a path into an entry that the parent knows by another name, or not at all. */
  private boolean startsHere(String key) {
    int dot = PathStep.lastDot(key);
    if (dot < 0) {
      return false;
    }
    String base = key.substring(0, dot);
    return remapped.containsKey(base) || slots.containsKey(base) || startsHere(base);
  }

  private @Nullable String outerKey(String key) {
    boolean shared = sharing == Sharing.ALL || (sharing == Sharing.PUBLIC && !key.startsWith("_"));
    return remapped.getOrDefault(key, shared && !startsHere(key) ? key : null);
  }

  /** Removes one of this blackboard's own entries. A key that leads elsewhere is left alone. */
  public void unset(String key) {
    Entry entry = slots.get(key);
    if (entry != null && entry.owner == this) {
      String outer = outerKey(key);
      entry.unset(outer == null || parent == null ? null : parent.slot(outer));
    }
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
}
