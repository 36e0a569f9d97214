package dev.belay.ros2.action;

import dev.belay.msg.Message;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One goal. The client follows it to its end whether or not the handle is kept. Thread-safe.
 *
 * <p>The futures complete on Belay's own threads, so attach anything slow with an {@code Async}
 * method. Completing or cancelling one does nothing to the goal.
 *
 * @param <F> the feedback
 * @param <R> the result
 */
public abstract class GoalHandle<F, R> {
  /** Only Belay makes one. */
  protected GoalHandle() {}

  /** The goal's id. A goal is sent only once with this id. */
  public abstract GoalId id();

  /** The action's fully qualified name. */
  public abstract String action();

  /** The action's type, such as {@code nav2_msgs/action/Spin}. */
  public abstract String actionType();

  /** The goal as it is sent. */
  public abstract Message goal();

  /** How the goal is followed, and who sent it. */
  public abstract SendOptions options();

  /** Where the goal stands now. */
  public abstract Stage stage();

  /** Whether the goal has been sent. */
  public abstract boolean wasSent();

  /** Whether a server is known to have had the goal. */
  public abstract boolean wasAccepted();

  /** The goal that this one is to replace, if it is an update. */
  public abstract Optional<GoalId> updates();

  /**
   * Whether its server ended it while an update was under way. Servers abort such a goal, but it
   * has not failed.
   */
  public abstract boolean wasReplaced();

  /** Completes with true once a server has the goal, or with false if it fails before that. */
  public abstract CompletableFuture<Boolean> acceptance();

  /** Completes with the next feedback, or is cancelled if the goal finishes first. */
  public abstract CompletableFuture<F> nextFeedback();

  /** The newest feedback that this method has not returned yet. Older feedback is dropped. */
  public abstract Optional<F> takeFeedback();

  /** The newest feedback, as it arrived. */
  public abstract Optional<Message> latestFeedback();

  /**
   * Completes with the result or the reason for failure. A failure is a value, not an exception.
   */
  public abstract CompletableFuture<GoalResult<R>> result();

  /** The result, if it is there. */
  public abstract Optional<GoalResult<R>> resultNow();

  /** The stop, if Belay has decided to cancel the goal. */
  public abstract Optional<StopProgress> stopProgress();

  /** Completes with the first outcome of the stop, which may be one in doubt. */
  public abstract CompletableFuture<HaltOutcome> firstHaltOutcome();

  /**
   * Declares that the application knows, by other means, that a goal in doubt has stopped. The goal
   * then blocks no other goal and is not reported at shutdown, but the client still tries to cancel
   * it.
   *
   * @return false if the goal was not in doubt
   */
  public abstract boolean release();

  /** The same as {@link ActionClient#asyncCancelGoal}, with a cause for logs and observers. */
  public abstract CompletableFuture<HaltOutcome> asyncCancel(String cause);

  /** Whether the goal is waiting to be sent or may be running: its end is not proved. */
  public final boolean isLive() {
    return stage() != Stage.ENDED;
  }

  /** Whether Belay has decided to cancel the goal, and its end is neither proved nor released. */
  public final boolean isStopping() {
    Stage now = stage();
    return now == Stage.STOPPING || now == Stage.IN_DOUBT;
  }

  /** Whether the goal is still stopping although it should have ended by now. */
  public final boolean isInDoubt() {
    return stage() == Stage.IN_DOUBT;
  }

  /** The latest outcome of the stop. */
  public final Optional<HaltOutcome> haltOutcome() {
    return stopProgress().flatMap(StopProgress::outcome).map(GoalEvent.Outcome::outcome);
  }

  /** Says that the goal may still be running, and why. */
  public final String describeDoubt() {
    return this + " may still be running: " + haltOutcome().orElse(HaltOutcome.UNCONFIRMED);
  }

  @Override
  public final String toString() {
    return "goal "
        + id().toString().substring(0, 8)
        + " of "
        + options().sender().label()
        + " on "
        + action();
  }
}
