package dev.belay.ros2.action;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One goal. The client follows it to its end whether or not the handle is kept. Thread-safe.
 *
 * <p>The futures complete on Belay's own threads, so attach anything slow with an {@code Async}
 * method. Completing or cancelling one does nothing to the goal.
 *
 * @param <F> the feedback
 * @param <R> the result
 */
public final class GoalHandle<F, R> {
  private record Feedback(Message message, long nanos) {}

  final ActionChannel channel;
  final FollowedGoal followed;

  private final ActionType<?, F, R> type;
  private final Message goal;
  private final CompletableFuture<Boolean> acceptance = new CompletableFuture<>();
  private final CompletableFuture<GoalResult<Message>> result = new CompletableFuture<>();
  private final AtomicReference<@Nullable CompletableFuture<Message>> nextFeedback =
      new AtomicReference<>();
  private final AtomicReference<@Nullable Feedback> untaken = new AtomicReference<>();

  // Written only under the channel's lock.
  private volatile CompletableFuture<HaltOutcome> stopOutcome = new CompletableFuture<>();
  private volatile @Nullable GoalStop stop;
  private volatile @Nullable Feedback latest;
  private volatile long acceptedNanos = Nanos.NEVER;
  private volatile boolean sent;
  private volatile boolean live;

  GoalHandle(ActionChannel channel, FollowedGoal followed, ActionType<?, F, R> type, Message goal) {
    this.channel = channel;
    this.followed = followed;
    this.type = type;
    this.goal = goal;
  }

  /** The id that the goal is sent under, once. */
  public GoalId id() {
    return followed.id;
  }

  /** The action's fully qualified name. */
  public String action() {
    return channel.name();
  }

  /** The action's type, such as {@code nav2_msgs/action/Spin}. */
  public String actionType() {
    return type.name();
  }

  /** The goal as it is sent. */
  public Message goal() {
    return goal;
  }

  /** How the goal is followed, and who sent it. */
  public GoalOptions options() {
    return followed.options;
  }

  /** Whether the goal has left. */
  public boolean wasSent() {
    return sent;
  }

  /** Whether the goal is waiting to leave or may be running: its end is not proved. */
  public boolean isLive() {
    return live;
  }

  /** Whether a server is known to have had the goal. */
  public boolean wasAccepted() {
    return acceptedNanos != Nanos.NEVER;
  }

  /** Completes with true once a server has the goal, or with false if it fails before that. */
  public CompletableFuture<Boolean> acceptance() {
    return acceptance.copy();
  }

  /** Completes with the next feedback, or is cancelled if the goal finishes first. */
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

  /** The newest feedback that this method has not returned yet. Older feedback is dropped. */
  public Optional<F> takeFeedback() {
    Feedback feedback = untaken.getAndSet(null);
    return feedback == null
        ? Optional.empty()
        : Optional.of(type.feedback().fromMessage(feedback.message()));
  }

  /** The newest feedback, as it arrived. */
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

  /** Whether running the goal twice is known to do no more than running it once. */
  public boolean isRepeatable() {
    return Nav2Habits.isRepeatable(goal);
  }

  /**
   * Completes with the result or the reason for failure. A failure is a value, not an exception.
   */
  public CompletableFuture<GoalResult<R>> result() {
    return result.thenApply(this::typed);
  }

  /** The result, if it is there. */
  public Optional<GoalResult<R>> resultNow() {
    return result.isDone() ? Optional.of(typed(result.join())) : Optional.empty();
  }

  private GoalResult<R> typed(GoalResult<Message> ending) {
    return ending.map(type.result()::fromMessage);
  }

  /** The stop, if Belay has decided to cancel the goal. */
  public Optional<GoalStop> stop() {
    return Optional.ofNullable(stop);
  }

  /** The latest outcome of the stop. */
  public Optional<HaltOutcome> haltOutcome() {
    return stop().flatMap(GoalStop::outcome).map(GoalEvent.Outcome::outcome);
  }

  /** Completes with the first outcome of the stop, which may be one in doubt. */
  public CompletableFuture<HaltOutcome> firstHaltOutcome() {
    return stopOutcome.copy();
  }

  /** See {@link GoalStop#isStopping}. */
  public boolean isStopping() {
    GoalStop current = stop;
    return current != null && current.isStopping();
  }

  /** See {@link GoalStop#isInDoubt}. */
  public boolean isInDoubt() {
    GoalStop current = stop;
    return current != null && current.isInDoubt();
  }

  /**
   * Declares that the application has made sure of a goal in doubt by other means. It then holds no
   * other goal and is not reported at shutdown, but the client still tries to cancel it.
   *
   * @return false if the goal was not in doubt
   */
  public boolean release() {
    return channel.release(this);
  }

  /** The same as {@link ActionClient#asyncCancelGoal}, with a cause for logs and observers. */
  public CompletableFuture<HaltOutcome> asyncCancel(String cause) {
    channel.stop(this, cause);
    return firstHaltOutcome();
  }

  void setLive(boolean live) {
    this.live = live;
  }

  /** Records an event. Futures run the application's code, so they are completed through later. */
  void apply(GoalEvent event, Consumer<Runnable> later) {
    GoalStop current = stop;
    if (event instanceof GoalEvent.Stopping stopping) {
      if (current != null) {
        stopOutcome = new CompletableFuture<>();
      }
      boolean released = current != null && current.released();
      stop =
          new GoalStop(
              stopping.cause(), event.nanos(), OptionalLong.empty(), Optional.empty(), released);
    } else if (current != null) {
      stop = current.after(event);
    }
    if (event instanceof GoalEvent.Sent) {
      sent = true;
    } else if (event instanceof GoalEvent.Accepted) {
      acceptedNanos = event.nanos();
      later.accept(() -> acceptance.complete(true));
    } else if (event instanceof GoalEvent.Outcome outcome) {
      CompletableFuture<HaltOutcome> waiting = stopOutcome;
      later.accept(() -> waiting.complete(outcome.outcome()));
    } else if (event instanceof GoalEvent.Finished finished) {
      boolean accepted = wasAccepted();
      later.accept(() -> finish(accepted, finished.result()));
    }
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

  @Override
  public String toString() {
    return "goal "
        + id().toString().substring(0, 8)
        + " of "
        + options().sender().label()
        + " on "
        + action();
  }
}
