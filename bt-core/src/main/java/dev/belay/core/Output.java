package dev.belay.core;

import org.jspecify.annotations.Nullable;

/**
 * A port that a node writes.
 *
 * @param <T> the type of its values
 */
public final class Output<T> extends Port<T> {
  Output(
      String name,
      Class<?> type,
      @Nullable Class<?> elementType,
      String description,
      @Nullable String defaultKey) {
    super(name, type, elementType, description, defaultKey);
  }

  /** This port with a blackboard key to write when the tree does not give it. */
  public Output<T> withDefaultKey(String key) {
    return new Output<>(name(), type(), elementType(), description(), key);
  }
}
