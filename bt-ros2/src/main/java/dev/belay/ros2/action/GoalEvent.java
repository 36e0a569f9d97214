package dev.belay.ros2.action;

import dev.belay.msg.Message;

/** A step in a goal's life. */
public sealed interface GoalEvent {
  /** When it happened, on the context's monotonic clock. */
  long nanos();

  /** The client took the goal. It is sent once a server is there. */
  record Submitted(long nanos) implements GoalEvent {}

  /** The goal was sent. */
  record Sent(long nanos) implements GoalEvent {}

  /** A server was found to have the goal. */
  record Accepted(long nanos) implements GoalEvent {}

  /** The goal's result is known, or it is known that there will be none. */
  record Finished(long nanos, GoalResult<Message> result) implements GoalEvent {}

  /**
   * Belay decided to cancel the goal. It happens again if a goal that counted as ended is seen
   * running.
   *
   * @param innerOnly whether the goal has ended by itself, and only goals that its server started
   *     are to be stopped
   */
  record Stopping(long nanos, String cause, boolean innerOnly) implements GoalEvent {}

  /** A cancel was sent; there may be several. */
  record CancelSent(long nanos) implements GoalEvent {}

  /** The server said that it is cancelling, which does not mean that it has stopped. */
  record CancelAcknowledged(long nanos) implements GoalEvent {}

  /**
   * The stop has an outcome, or a new one.
   *
   * @param state the goal's terminal state, or {@code UNKNOWN} if none was seen
   */
  record Outcome(long nanos, HaltOutcome outcome, GoalState state) implements GoalEvent {}

  /** The application released a goal in doubt: it says that the robot is at rest. */
  record Released(long nanos) implements GoalEvent {}
}
