package dev.belay.core.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A list or a map as a user wrote it, in JSON or YAML for instance. It is an immutable {@link List}
 * or {@link Map} of texts, other such data, and null where the user gave no value. A port converts
 * it as it would the JSON that {@code toString()} gives.
 */
public sealed interface Data permits DataList, DataMap {
  /** A value that was written without quotes. Java sees its text, and a tree reads a literal. */
  record Bare(String text) {}

  /** A list. Each item is a String, a {@link Bare}, other data or null. */
  static Data list(List<? extends @Nullable Object> items) {
    return new DataList(items);
  }

  /** A map in this order, with values as for {@link #list}. */
  static Data map(Map<String, ? extends @Nullable Object> fields) {
    return new DataMap(fields);
  }

  /** Whether the value at a list's Integer index, or under a map's key, was {@link Bare}. */
  boolean isBare(Object indexOrKey);
}
