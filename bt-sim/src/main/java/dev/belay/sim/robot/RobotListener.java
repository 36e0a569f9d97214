package dev.belay.sim.robot;

/** Is told what the robot is asked to do, in order, on the callback thread of its context. */
public interface RobotListener {
  /** A server accepted a goal. */
  default void onGoal(SeenGoal goal) {}

  /** A server accepted a cancel, and begins to stop. */
  default void onCancel(SeenGoal goal) {}

  /** A goal succeeded, or was cancelled or aborted. */
  default void onEnd(SeenGoal goal) {}

  /** A goal that one of its servers sent to another was accepted or cancelled, or has ended. */
  default void onInnerGoal(SeenGoal goal) {}

  /** A server rejected a goal. */
  default void onRejected(String action, String reason) {}

  /** A service was called. */
  default void onServiceCall(String service) {}
}
