package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

/** When to send the cancels of one stop. */
final class CancelSchedule {
  private static final long FIRST_PAUSE = 100 * MILLI;
  private static final long LONGEST_PAUSE = SECOND;

  private long dueAt = NEVER;
  private long pause = FIRST_PAUSE;
  private int sent;

  /** When the next cancel should join the queue. */
  long dueAt() {
    return dueAt;
  }

  boolean noneSent() {
    return sent == 0;
  }

  void begin(long now) {
    sent = 0;
    sendNow(now);
  }

  void sendNow(long now) {
    dueAt = now;
    pause = FIRST_PAUSE;
  }

  void sendAfterPause(long longestPause, long now) {
    if (dueAt == NEVER) {
      dueAt = now + Math.min(pause, longestPause);
      pause = Math.min(2 * pause, LONGEST_PAUSE);
    }
  }

  void markSent() {
    sent++;
    dueAt = NEVER;
  }
}
