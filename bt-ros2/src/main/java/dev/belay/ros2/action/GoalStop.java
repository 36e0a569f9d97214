package dev.belay.ros2.action;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * How far the stop of a goal has come. Times are on the context's monotonic clock.
 *
 * @param cause why Belay decided to cancel it
 * @param beganNanos when it decided
 * @param cancelSentNanos when the first cancel left
 * @param outcome the latest outcome, with its time
 * @param released whether the application has released the goal
 */
public record GoalStop(
    String cause,
    long beganNanos,
    OptionalLong cancelSentNanos,
    Optional<GoalEvent.Outcome> outcome,
    boolean released) {

  /** Whether the goal is proved to have ended. */
  public boolean hasEnded() {
    return outcome.isPresent() && !outcome.get().outcome().isInDoubt();
  }

  /** Whether the goal's end is neither proved nor released. Goals in doubt are still stopping. */
  public boolean isStopping() {
    return !hasEnded() && !released;
  }

  /** Whether the goal is still stopping although it should have ended by now. */
  public boolean isInDoubt() {
    return isStopping() && outcome.isPresent();
  }

  GoalStop after(GoalEvent event) {
    if (event instanceof GoalEvent.CancelSent && cancelSentNanos.isEmpty()) {
      return new GoalStop(cause, beganNanos, OptionalLong.of(event.nanos()), outcome, released);
    }
    if (event instanceof GoalEvent.Outcome latest) {
      return new GoalStop(cause, beganNanos, cancelSentNanos, Optional.of(latest), released);
    }
    if (event instanceof GoalEvent.Released) {
      return new GoalStop(cause, beganNanos, cancelSentNanos, outcome, true);
    }
    return this;
  }
}
