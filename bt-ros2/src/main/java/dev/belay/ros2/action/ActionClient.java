package dev.belay.ros2.action;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Sends goals to one action and follows each to its end. It needs no tree, is thread-safe, and
 * never waits for the network.
 *
 * @param <G> the goal
 * @param <F> the feedback
 * @param <R> the result
 */
public abstract class ActionClient<G, F, R> {
  /** Only Belay makes one. */
  protected ActionClient() {}

  /** The action's fully qualified name. */
  public abstract String name();

  /** Whether a goal sent now would find a server, and if not, why. */
  public abstract Readiness readiness();

  /** The options of a goal that is sent without any. */
  public abstract SendOptions defaults();

  /**
   * Sends a goal at once or, if there is no server yet, as soon as there is one.
   *
   * @throws dev.belay.msg.FieldException if the goal does not fit the layout; nothing is sent
   */
  public abstract GoalHandle<F, R> asyncSendGoal(G goal, SendOptions options);

  /**
   * Asks the server, once, to cancel <b>every client's</b> goals that it accepted up to a time on
   * its own clock; the epoch stands for all. Cancel the future to stop waiting for the reply.
   *
   * @return the goals that the server is cancelling, or empty if it refused
   * @throws dev.belay.ros2.transport.TransportException if no server is there
   */
  public abstract CompletableFuture<Optional<List<GoalId>>> cancelGoalsOfAllClients(
      Instant acceptedBy);

  /** Whether a goal sent now would find a server. */
  public final boolean isAvailable() {
    return readiness() instanceof Readiness.Ready;
  }

  /** Sends a goal with the {@link #defaults}. */
  public final GoalHandle<F, R> asyncSendGoal(G goal) {
    return asyncSendGoal(goal, defaults());
  }

  /**
   * Cancels a goal, in whatever state it is. The cancel is sent before this returns, unless eight
   * others are unanswered, and is repeated until the goal's end is proved.
   *
   * @return the first outcome, which comes within the goal's {@code stopTimeout} unless a server of
   *     its inner goals has stalled, or the goal's own server has not answered yet and is within
   *     its {@code serverTimeout}
   */
  public final CompletableFuture<HaltOutcome> asyncCancelGoal(GoalHandle<?, ?> goal) {
    return goal.asyncCancel("the application cancelled it");
  }
}
