package dev.belay.core.value;

import org.jspecify.annotations.Nullable;

/** Turns one representation of a value into another, such as a dynamic message into a record. */
@FunctionalInterface
public interface ValueAdapter {
  /**
   * Returns {@code value} as an instance of {@code target}, or null if this adapter is not for that
   * pair. Text comes here too, if no parser is registered for the target. To refuse a value, throw
   * an exception whose message says why.
   */
  @Nullable Object adapt(Object value, Class<?> target);

  /**
   * Whether ports of these two types may share a blackboard entry. It is asked at load, and never
   * about numbers or booleans.
   */
  default boolean mayAdapt(Class<?> from, Class<?> target) {
    return true;
  }
}
