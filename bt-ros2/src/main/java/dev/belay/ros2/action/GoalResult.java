package dev.belay.ros2.action;

import java.util.Optional;
import java.util.function.Function;

/** How a goal ended, as far as its sender is concerned. */
public sealed interface GoalResult<R> {
  /** The server reached the goal. */
  record Succeeded<R>(R result) implements GoalResult<R> {}

  /**
   * The goal was not reached.
   *
   * @param result what the server returned, if it aborted or cancelled the goal
   */
  record Failed<R>(FailureReason reason, String message, Optional<R> result)
      implements GoalResult<R> {
    /** A failure with no result from the server. */
    public Failed(FailureReason reason, String message) {
      this(reason, message, Optional.empty());
    }
  }

  /** The same ending, with the server's result converted. */
  default <T> GoalResult<T> map(Function<R, T> convert) {
    if (this instanceof Failed<R> failed) {
      return new Failed<>(failed.reason(), failed.message(), failed.result().map(convert));
    }
    return new Succeeded<>(convert.apply(((Succeeded<R>) this).result()));
  }
}
