package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;

/**
 * When to publish one goal's stop messages. They would also stop a later goal, so they are
 * published only when needed.
 */
final class StopMessageSchedule {
  /**
   * Another process may have stopped an adopted goal already, so its server gets this long to say
   * so.
   */
  private static final long FIRST_ANSWER = 100 * MILLI;

  /** A server that has accepted a goal may drop the messages that come before it starts to move. */
  private static final long REPEAT = 50 * MILLI;

  private long dueAt = NEVER;
  private long repeatAt = NEVER;
  private boolean coveredARunningGoal;

  void publishNow(boolean running, long now) {
    dueAt = now;
    coveredARunningGoal = running;
  }

  void publishUnlessAnswered(long now) {
    dueAt = now + FIRST_ANSWER;
  }

  /** Its server has answered, and has not shown the goal running. */
  void answered(long now) {
    dueAt = dueAt > now ? NEVER : dueAt;
  }

  /** Messages that came before the goal had started have stopped nothing. */
  void seenRunning(long now) {
    if (!coveredARunningGoal) {
      publishNow(true, now);
    }
  }

  /** When they are next due. Only those that were published once are ever repeated. */
  long dueAt(boolean repeating) {
    return repeating ? Math.min(dueAt, repeatAt) : dueAt;
  }

  void markPublished(long now) {
    repeatAt = now + REPEAT;
    dueAt = NEVER;
  }
}
