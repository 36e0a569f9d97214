package dev.belay.ros2.action;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * How far the stop of a goal has come. Times are on the context's monotonic clock.
 *
 * @param cause why Belay decided to cancel it
 * @param innerOnly see {@link GoalEvent.Stopping}
 * @param beganNanos when it decided
 * @param cancelSentNanos when the first cancel was sent
 * @param outcome the latest outcome, with its time
 * @param released whether the application has released the goal
 */
public record StopProgress(
    String cause,
    boolean innerOnly,
    long beganNanos,
    OptionalLong cancelSentNanos,
    Optional<GoalEvent.Outcome> outcome,
    boolean released) {

  /** The stop after one more event of its goal. */
  public StopProgress after(GoalEvent event) {
    if (event instanceof GoalEvent.CancelSent && cancelSentNanos.isEmpty()) {
      return new StopProgress(
          cause, innerOnly, beganNanos, OptionalLong.of(event.nanos()), outcome, released);
    }
    if (event instanceof GoalEvent.Outcome latest) {
      return new StopProgress(
          cause, innerOnly, beganNanos, cancelSentNanos, Optional.of(latest), released);
    }
    if (event instanceof GoalEvent.Released) {
      return new StopProgress(cause, innerOnly, beganNanos, cancelSentNanos, outcome, true);
    }
    return this;
  }
}
