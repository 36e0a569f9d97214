package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

/**
 * When to ask for one goal's result. A server holds each request until the goal ends, so asking
 * again is harmless but must be rare.
 */
final class ResultSchedule {
  /** The reply to the waiting request normally follows a terminal status at once. */
  private static final long REPLY_IN_FLIGHT = 20 * MILLI;

  private static final long FIRST_PAUSE = 100 * MILLI;
  private static final long LONGEST_PAUSE = 30 * SECOND;

  private long dueAt = NEVER;
  private long pause = FIRST_PAUSE;

  long dueAt() {
    return dueAt;
  }

  void askBy(long time) {
    dueAt = Math.min(dueAt, time);
  }

  /** There is reason to think that the result is ready. */
  void askSoon(long now) {
    pause = FIRST_PAUSE;
    askBy(now + REPLY_IN_FLIGHT);
  }

  void askAfterPause(long now) {
    askBy(now + pause);
  }

  void asked(boolean expectsAnswer, long now) {
    dueAt = expectsAnswer ? now + pause : NEVER;
    pause = Math.min(2 * pause, LONGEST_PAUSE);
  }
}
