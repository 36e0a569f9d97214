package dev.belay.ros2.action.client;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.action.StopProgress;
import dev.belay.ros2.action.protocol.FollowedGoal;
import dev.belay.ros2.action.protocol.Nanos;
import dev.belay.ros2.action.protocol.Parking;
import dev.belay.ros2.internal.ActionProtocol;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The handle of a goal that an {@link ActionChannel} follows. */
public final class ChannelHandle<F, R> extends GoalHandle<F, R> {
  private record Feedback(Message message, long nanos) {}

  final ActionChannel channel;
  final FollowedGoal followed;

  /** How long the goal may run while this process does not run. */
  final Duration lease;

  /**
   * Whether the lease had expired or a guard was silent when the goal ended, for a result that
   * comes later.
   */
  volatile Optional<Guard.Standing> suspicion = Optional.empty();

  private final ActionType<?, F, R> type;
  private final Message goal;
  private final Optional<GoalId> updates;
  private final CompletableFuture<Boolean> acceptance = new CompletableFuture<>();
  private final CompletableFuture<GoalResult<Message>> result = new CompletableFuture<>();
  private final AtomicReference<@Nullable CompletableFuture<Message>> nextFeedback =
      new AtomicReference<>();
  private final AtomicReference<@Nullable Feedback> untaken = new AtomicReference<>();

  // Written only under the channel's lock.
  private volatile CompletableFuture<HaltOutcome> stopOutcome = new CompletableFuture<>();
  private volatile @Nullable StopProgress stop;
  private volatile @Nullable Feedback latest;
  private volatile long acceptedNanos = Nanos.NEVER;
  private volatile boolean sent;
  private volatile Stage stage = Stage.WAITING;
  private volatile boolean replaced;

  // Guarded by the channel's lock.
  private boolean hasUpdate;

  /**
   * The goal that it updates. It is forgotten at the end, so that a chain of updates is not kept.
   */
  private @Nullable ChannelHandle<?, ?> updated;

  ChannelHandle(
      ActionChannel channel,
      FollowedGoal followed,
      ActionType<?, F, R> type,
      Message goal,
      Duration lease,
      @Nullable ChannelHandle<?, ?> updated) {
    this.lease = lease;
    this.channel = channel;
    this.followed = followed;
    this.type = type;
    this.goal = goal;
    this.updated = updated;
    this.updates = updated == null ? Optional.empty() : Optional.of(updated.id());
  }

  @Override
  public GoalId id() {
    return followed.id;
  }

  @Override
  public String action() {
    return channel.name();
  }

  @Override
  public String actionType() {
    return type.name();
  }

  @Override
  public Message goal() {
    return goal;
  }

  @Override
  public SendOptions options() {
    return followed.options;
  }

  @Override
  public Stage stage() {
    return stage;
  }

  @Override
  public boolean wasSent() {
    return sent || followed.isAdopted();
  }

  @Override
  public boolean wasAccepted() {
    return acceptedNanos != Nanos.NEVER;
  }

  @Override
  public Optional<GoalId> updates() {
    return updates;
  }

  @Override
  public boolean wasReplaced() {
    return replaced;
  }

  @Override
  public CompletableFuture<Boolean> acceptance() {
    return acceptance.copy();
  }

  @Override
  public CompletableFuture<F> nextFeedback() {
    CompletableFuture<Message> next =
        requireNonNull(
            nextFeedback.updateAndGet(
                waiting -> waiting == null ? new CompletableFuture<>() : waiting));
    if (result.isDone()) {
      next.cancel(false);
    }
    return next.thenApply(type.feedback()::fromMessage);
  }

  @Override
  public Optional<F> takeFeedback() {
    Feedback feedback = untaken.getAndSet(null);
    return feedback == null
        ? Optional.empty()
        : Optional.of(type.feedback().fromMessage(feedback.message()));
  }

  @Override
  public Optional<Message> latestFeedback() {
    return Optional.ofNullable(latest).map(Feedback::message);
  }

  /** How long ago the last feedback or else the acceptance came; zero before either. */
  public Duration silence() {
    Feedback feedback = latest;
    long since = feedback == null ? acceptedNanos : feedback.nanos();
    return since == Nanos.NEVER ? Duration.ZERO : Duration.ofNanos(channel.nanos() - since);
  }

  /**
   * Whether the server has accepted the goal and, by all signs, will never start it. Nav2's servers
   * can do that to a goal that comes just as another ends.
   */
  public boolean seemsParked() {
    return followed.start == Parking.Start.MAY_BE_PARKED
        && Nav2Habits.apply(type.name())
        && !result.isDone()
        && silence().compareTo(Nav2Habits.longestSilence(goal, channel.serverGivesFeedback())) > 0;
  }

  /** Why it has not been sent although it has a server. */
  public Optional<String> whyHeld() {
    return followed.whyHeld();
  }

  /** Whether running the goal twice is known to do no more than running it once. */
  public boolean isRepeatable() {
    return Nav2Habits.isRepeatable(goal);
  }

  @Override
  public CompletableFuture<GoalResult<R>> result() {
    return result.thenApply(this::typed);
  }

  @Override
  public Optional<GoalResult<R>> resultNow() {
    return result.isDone() ? Optional.of(typed(result.join())) : Optional.empty();
  }

  private GoalResult<R> typed(GoalResult<Message> ending) {
    return ending.map(type.result()::fromMessage);
  }

  @Override
  public Optional<StopProgress> stopProgress() {
    return Optional.ofNullable(stop);
  }

  @Override
  public CompletableFuture<HaltOutcome> firstHaltOutcome() {
    return stopOutcome.copy();
  }

  @Override
  public boolean release() {
    return channel.release(this);
  }

  @Override
  public CompletableFuture<HaltOutcome> asyncCancel(String cause) {
    channel.stop(this, cause);
    return firstHaltOutcome();
  }

  void setStage(Stage stage) {
    this.stage = stage;
  }

  boolean mayBeRunning() {
    return channel.ask(tracker -> followed.mayBeRunning());
  }

  /** The doubt that a mission's server reports in this feedback, if it does. */
  Optional<String> doubtIn(Message feedback) {
    return type.name().equals(ActionProtocol.MISSION_TYPE)
        ? Optional.of(feedback.getString("message"))
            .filter(text -> text.startsWith(ActionProtocol.MISSION_IN_DOUBT))
            .map(text -> text.substring(ActionProtocol.MISSION_IN_DOUBT.length()))
        : Optional.empty();
  }

  /**
   * Records an event. Futures run the application's code, so they are completed through {@code
   * later}.
   */
  void apply(GoalEvent event, Consumer<Runnable> later) {
    StopProgress current = stop;
    if (event instanceof GoalEvent.Stopping stopping) {
      if (current != null) {
        stopOutcome = new CompletableFuture<>();
      }

      stop =
          new StopProgress(
              stopping.cause(),
              stopping.innerOnly(),
              event.nanos(),
              OptionalLong.empty(),
              Optional.empty(),
              false);
    } else if (current != null) {
      stop = current.after(event);
    }
    if (event instanceof GoalEvent.Sent) {
      sent = true;
      setUnderWay(true);
    } else if (event instanceof GoalEvent.Accepted) {
      acceptedNanos = event.nanos();
      later.accept(() -> acceptance.complete(true));
    } else if (event instanceof GoalEvent.Outcome outcome) {
      CompletableFuture<HaltOutcome> waiting = stopOutcome;
      later.accept(() -> waiting.complete(outcome.outcome()));
    } else if (event instanceof GoalEvent.Finished finished) {
      noteEnd(finished.result());
      boolean accepted = wasAccepted();
      later.accept(() -> finish(accepted, finished.result()));
    }
  }

  private void setUnderWay(boolean underWay) {
    if (updated != null) {
      updated.hasUpdate = underWay;
    }
  }

  private void noteEnd(GoalResult<Message> ending) {
    if (ending instanceof GoalResult.Failed<Message> failed) {
      boolean cancelledHere = failed.reason() == FailureReason.CANCELED && stop != null;
      replaced = hasUpdate && failed.result().isPresent() && !cancelledHere;
      if (failed.reason() == FailureReason.REJECTED) {
        setUnderWay(false);
      }
    }
    updated = null;
  }

  private void finish(boolean accepted, GoalResult<Message> ending) {
    acceptance.complete(accepted);
    result.complete(ending);
    CompletableFuture<Message> waiting = nextFeedback.getAndSet(null);
    if (waiting != null) {
      waiting.cancel(false);
    }
  }

  void feedback(Message message, long now, Consumer<Runnable> later) {
    Feedback feedback = new Feedback(message, now);
    latest = feedback;
    untaken.set(feedback);
    CompletableFuture<Message> waiting = nextFeedback.getAndSet(null);
    if (waiting != null) {
      later.accept(() -> waiting.complete(message));
    }
  }
}
