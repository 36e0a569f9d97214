package dev.belay.ros2.action;

/**
 * Where a goal stands in its life, as its sender knows it. {@link GoalState} is what its server
 * reports.
 */
public enum Stage {
  /** It has not been sent yet. */
  WAITING,
  /** It has been sent, and no server has shown that it has it. */
  SENT,
  /** A server has it, or goals that this server started for it may run. */
  RUNNING,
  /** Belay has decided to cancel it, and there is no outcome yet. */
  STOPPING,
  /** It should have ended by now, and nothing proves that it has. */
  IN_DOUBT,
  /** It was in doubt, and the application has released it. Belay still tries to cancel it. */
  RELEASED,
  /** Its end is proved. If that was inferred and the goal is seen running, it is stopping again. */
  ENDED
}
