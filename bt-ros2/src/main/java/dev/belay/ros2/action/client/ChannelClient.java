package dev.belay.ros2.action.client;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One type's view of an {@link ActionChannel}. */
public final class ChannelClient<G, F, R> extends ActionClient<G, F, R> {
  private final ActionChannel channel;
  private final ActionType<G, F, R> type;
  private final ActionLayout layout;
  private final ActionClients.Setup setup;
  private final InnerActions usualInnerActions;

  ChannelClient(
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

  @Override
  public String name() {
    return channel.name();
  }

  @Override
  public Readiness readiness() {
    return channel.readiness();
  }

  @Override
  public SendOptions defaults() {
    return SendOptions.stoppingWithin(setup.stopTimeout().get())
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
    return names
        .map(name -> beside(Remapping.Kind.ACTION, name.strip()))
        .filter(name -> !name.equals(name()))
        .distinct()
        .toList();
  }

  /** Resolves a name in this action's namespace. */
  private String beside(Remapping.Kind kind, String name) {
    String namespace = name().substring(0, Math.max(1, name().lastIndexOf('/')));
    var neighbour = new NodeName(namespace, setup.transport().node().name());
    return setup.remapping().apply(kind, neighbour.qualify(name));
  }

  @Override
  public ChannelHandle<F, R> asyncSendGoal(G goal, SendOptions options) {
    return asyncSendGoal(goal, options, null);
  }

  /** Sends a goal that is to replace an earlier one of this client, if that is not null. */
  public ChannelHandle<F, R> asyncSendGoal(
      G goal, SendOptions options, @Nullable ChannelHandle<F, R> updated) {
    Message message = type.goal().toMessage(goal, layout.goal());
    return channel.submit(
        type,
        message,
        MoveItHabits.withStop(
            options, message, setup.interfaces(), topic -> beside(Remapping.Kind.TOPIC, topic)),
        updated);
  }

  /**
   * Records a goal that was withdrawn before it was submitted, so that observers see it end as
   * {@link HaltOutcome#NEVER_STARTED}. Nothing is sent.
   */
  public ChannelHandle<F, R> recordWithdrawn(G goal, SendOptions options, String cause) {
    return channel.withdrawn(type, type.goal().toMessage(goal, layout.goal()), options, cause);
  }

  @Override
  public CompletableFuture<Optional<List<GoalId>>> cancelGoalsOfAllClients(Instant acceptedBy) {
    return channel.cancelBroadly(acceptedBy);
  }
}
