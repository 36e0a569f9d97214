package dev.belay.core;

import org.jspecify.annotations.Nullable;

/**
 * A port that a node writes.
 *
 * @param <T> the type of its values
 */
public final class Output<T> extends Port<T> {
  Output(Signature signature, @Nullable String defaultKey) {
    super(signature, defaultKey);
  }

  /** This port with a blackboard key to write when the tree does not give it. */
  public Output<T> withDefaultKey(String key) {
    return new Output<>(signature, key);
  }
}
