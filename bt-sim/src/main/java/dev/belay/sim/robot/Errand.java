package dev.belay.sim.robot;

import dev.belay.ros2.action.GoalState;
import org.jspecify.annotations.Nullable;

/** A goal that one of the robot's servers has sent to another. Guarded by the world's lock. */
final class Errand implements Job<Void> {
  private final Runnable cancel;
  private boolean accepted;
  private @Nullable Ending ending;

  Errand(Runnable cancel) {
    this.cancel = cancel;
  }

  void accepted() {
    accepted = true;
  }

  void ended(Ending how) {
    ending = how;
  }

  /** A goal that someone else cancelled counts as aborted. */
  @Override
  public @Nullable Ending step(double seconds) {
    return ending != null && ending.state() == GoalState.CANCELED
        ? Ending.aborted(0, "its inner goal was cancelled")
        : ending;
  }

  /**
   * As in Nav2, it does not cancel a goal that is not accepted yet, and does not wait for the goal
   * to end.
   */
  @Override
  public void abandon() {
    if (accepted && ending == null) {
      cancel.run();
    }
  }
}
