package dev.belay.ros2.action;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Sends goals to one action and follows each to its end. It needs no tree, is thread-safe, and
 * never waits for the network.
 *
 * @param <G> the goal
 * @param <F> the feedback
 * @param <R> the result
 */
public final class ActionClient<G, F, R> {
  private final ActionChannel channel;
  private final ActionType<G, F, R> type;
  private final ActionLayout layout;
  private final ActionClients.Setup setup;
  private final InnerActions usualInnerActions;

  ActionClient(
      ActionChannel channel,
      ActionType<G, F, R> type,
      ActionLayout layout,
      ActionClients.Setup setup) {
    this.channel = channel;
    this.type = type;
    this.layout = layout;
    this.setup = setup;
    this.usualInnerActions = innerActionsWith(List.of());
  }

  /** The action's fully qualified name. */
  public String name() {
    return channel.name();
  }

  /** Whether a goal sent now would find a server. */
  public boolean isAvailable() {
    return channel.isReady();
  }

  /** Whether a goal sent now would find a server, and if not, why. */
  public Readiness readiness() {
    return channel.readiness();
  }

  /** The options of a goal that is sent without any. */
  public GoalOptions defaults() {
    return GoalOptions.stoppingWithin(setup.stopTimeout().get())
        .withInnerActions(usualInnerActions);
  }

  /**
   * The inner actions that Belay knows for this action's type, and some more.
   *
   * @param more names, absolute or in this action's namespace
   * @throws IllegalArgumentException if one is no valid name
   */
  public InnerActions innerActionsWith(List<String> more) {
    return new InnerActions(
        resolve(Stream.concat(Nav2Habits.innerActions(layout.name()).stream(), more.stream())),
        resolve(Nav2Habits.siblings(layout.name()).stream()));
  }

  private List<String> resolve(Stream<String> names) {
    String namespace = name().substring(0, Math.max(1, name().lastIndexOf('/')));
    var neighbour = new NodeName(namespace, setup.transport().node().name());
    return names
        .map(
            name -> setup.remapping().apply(Remapping.Kind.ACTION, neighbour.qualify(name.strip())))
        .filter(name -> !name.equals(name()))
        .distinct()
        .toList();
  }

  /** Sends a goal with the {@link #defaults}. */
  public GoalHandle<F, R> asyncSendGoal(G goal) {
    return asyncSendGoal(goal, defaults());
  }

  /**
   * Sends a goal at once or, if there is no server yet, as soon as there is one.
   *
   * @throws dev.belay.msg.FieldException if the goal does not fit the layout; nothing is sent
   */
  public GoalHandle<F, R> asyncSendGoal(G goal, GoalOptions options) {
    Message message = type.goal().toMessage(goal, layout.goal());
    return channel.submit(type, message, options);
  }

  /**
   * Records a goal that was withdrawn before it was submitted, so that observers see it end as
   * {@link HaltOutcome#NEVER_STARTED}. Nothing is sent.
   */
  public GoalHandle<F, R> recordWithdrawn(G goal, GoalOptions options, String cause) {
    return channel.withdrawn(type, type.goal().toMessage(goal, layout.goal()), options, cause);
  }

  /**
   * Cancels a goal, in whatever state it is. The cancel leaves before this returns, unless eight
   * others are unanswered, and is repeated until the goal's end is proved.
   *
   * @return the first outcome, which comes within the goal's {@code stopTimeout} unless a server of
   *     its inner goals has stalled
   */
  public CompletableFuture<HaltOutcome> asyncCancelGoal(GoalHandle<?, ?> goal) {
    return goal.asyncCancel("the application cancelled it");
  }

  /**
   * Asks the server, once, to cancel <b>every client's</b> goals that it accepted up to a time on
   * its own clock; the epoch stands for all. Cancel the future to stop waiting for the reply.
   *
   * @return the goals that the server is cancelling, or empty if it refused
   * @throws dev.belay.ros2.transport.TransportException if no server is there
   */
  public CompletableFuture<Optional<List<GoalId>>> cancelGoalsOfAllClients(Instant acceptedBy) {
    return channel.cancelBroadly(acceptedBy);
  }
}
