package dev.belay.ros2;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.Stage;
import java.util.Optional;

/** What is known of a goal that a pause or a restart has interrupted. For the ticking thread. */
sealed interface Interruption<F, R> {
  /** The goal that its server may have worked on. */
  Message goal();

  /** The last feedback of a goal whose end is proved, which then says how far it got. */
  Optional<Message> finalFeedback();

  /** Whether the goal's outcome or result is still to come. */
  default boolean isPending() {
    return false;
  }

  /** Whether its server is proved to have done nothing. */
  default boolean neverStarted() {
    return false;
  }

  /** How its node must end, if the goal ended by itself or is in doubt. */
  default Optional<GoalResult<R>> ending() {
    return Optional.empty();
  }

  /** A goal that was restored from a checkpoint. */
  record Restored<F, R>(Message goal, Optional<Message> finalFeedback)
      implements Interruption<F, R> {}

  /**
   * A goal that was interrupted by a pause in this process.
   *
   * @param earlier how the run had ended before the pause, unseen by its node
   * @param outdated whether an update was to replace the goal
   */
  record Paused<F, R>(GoalHandle<F, R> handle, Optional<GoalResult<R>> earlier, boolean outdated)
      implements Interruption<F, R> {
    @Override
    public Message goal() {
      return handle.goal();
    }

    @Override
    public Optional<Message> finalFeedback() {
      return handle.isLive() || outdated ? Optional.empty() : handle.latestFeedback();
    }

    @Override
    public boolean isPending() {
      return earlier.isEmpty()
          && (handle.stage() == Stage.STOPPING
              || (has(HaltOutcome.FINISHED_FIRST) && handle.resultNow().isEmpty()));
    }

    @Override
    public boolean neverStarted() {
      return !outdated && has(HaltOutcome.NEVER_STARTED);
    }

    private boolean has(HaltOutcome outcome) {
      return handle.haltOutcome().equals(Optional.of(outcome));
    }

    @Override
    public Optional<GoalResult<R>> ending() {
      if (earlier.isEmpty() && handle.isInDoubt()) {
        return Optional.of(
            new GoalResult.Failed<>(FailureReason.PREVIOUS_GOAL_ACTIVE, handle.describeDoubt()));
      }
      // An abort does not end the node here, since some servers answer a cancel with one.
      return earlier.or(
          () ->
              handle
                  .resultNow()
                  .filter(result -> !outdated && result instanceof GoalResult.Succeeded));
    }
  }
}
