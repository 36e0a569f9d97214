package dev.belay.ros2;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.action.client.ChannelClient;
import dev.belay.ros2.action.client.ChannelHandle;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The goals of one run of an action node, from its start to its end: the first one, which may have
 * to wait for others to stop, and the updates that replace it. For the ticking thread.
 */
final class ActionRun<F, R> {
  private static final Logger LOG = LoggerFactory.getLogger(ActionRun.class);

  /**
   * A server should end a goal that an update replaces. Those that it keeps running must not pile
   * up.
   */
  private static final int MOST_REPLACED = 32;

  private final ChannelClient<Message, F, R> client;
  private SendOptions options;
  private final Duration feedbackTimeout;
  private final Supplier<List<GoalHandle<?, ?>>> stoppingGoals;
  private final Runnable wake;

  /** The goals that the first goal waits for; null until the end of the first tick. */
  private @Nullable List<GoalHandle<?, ?>> awaited;

  private @Nullable Message unsent;
  private @Nullable ChannelHandle<F, R> current;
  private @Nullable ChannelHandle<F, R> update;
  private final Deque<ChannelHandle<F, R>> replaced = new ArrayDeque<>();

  /**
   * The goal whose feedback came last, or else the first goal. An update does not count as
   * feedback.
   */
  private @Nullable ChannelHandle<F, R> lastHeard;

  /** Whether the unsent goal, or else the latest goal, repeats a goal that seemed parked. */
  private boolean repeated;

  /** Once the run is over, nothing waits for its goals, so they do not wake the tree. */
  private volatile boolean over;

  ActionRun(
      ChannelClient<Message, F, R> client,
      SendOptions options,
      Duration feedbackTimeout,
      Supplier<List<GoalHandle<?, ?>>> stoppingGoals,
      Runnable wake) {
    this.client = client;
    this.options = options;
    this.feedbackTimeout = feedbackTimeout;
    this.stoppingGoals = stoppingGoals;
    this.wake = wake;
  }

  ChannelClient<Message, F, R> client() {
    return client;
  }

  SendOptions options() {
    return options;
  }

  Optional<GoalHandle<F, R>> current() {
    return Optional.ofNullable(current);
  }

  /** Sets the goal to send next, in place of one that has not been sent. */
  void offer(Message goal, List<StopMessage> stopMessages) {
    options = options.withStopMessages(stopMessages);
    unsent = goal;
    repeated = false;
  }

  /** Whether the first goal has been handed to the client, which has no server for it. */
  boolean awaitsServer() {
    return current != null && !current.wasSent();
  }

  String describeServer() {
    Optional<String> why =
        client.readiness() instanceof Readiness.Inactive inactive
            ? Optional.of(inactive.why())
            : requireNonNull(current).whyHeld();
    return "the action " + client.name() + why.map(": "::concat).orElse("");
  }

  /** Whether an update is to replace the current goal. */
  boolean isOutdated() {
    return current != null && (unsent != null || update != null);
  }

  /** The goal that was offered last. */
  Message latestGoal() {
    return unsent != null ? unsent : requireNonNull(update != null ? update : current).goal();
  }

  /** Whether one of the run's goals has failed because the lease expired. */
  boolean hasLapsed() {
    return (current != null && hasLapsed(current))
        || (update != null && hasLapsed(update))
        || lapseOfReplaced().isPresent();
  }

  boolean hasUnsent() {
    return unsent != null;
  }

  /**
   * Sends the offered goal, if it may be sent. Call it at the end of a tick, after the halt wait.
   */
  void sendIfClear() {
    Message goal = unsent;
    if (goal == null) {
      return;
    }
    if (current == null) {
      if (!isHeld()) {
        current = send(goal);
        lastHeard = current;
      }
    } else if (update == null && current.wasAccepted() && !hasLapsed(current)) {
      update = send(goal);
    }
  }

  private boolean isHeld() {
    if (awaited == null) {
      awaited = stoppingGoals.get();
      awaited.forEach(goal -> wakeOn(goal.firstHaltOutcome()));
    }
    return awaited.stream().anyMatch(GoalHandle::isStopping);
  }

  private ChannelHandle<F, R> send(Message goal) {
    unsent = null;
    ChannelHandle<F, R> handle = client.asyncSendGoal(goal, options, current);
    wakeOn(handle.acceptance());
    wakeOn(handle.result());
    return handle;
  }

  private void wakeOn(CompletableFuture<?> event) {
    var unused =
        event.whenComplete(
            (value, failure) -> {
              if (!over) {
                wake.run();
              }
            });
  }

  /** How the run has ended, if it has. */
  Optional<GoalResult<R>> poll() {
    ChannelHandle<F, R> goal = current;
    if (goal == null) {
      return GoalScope.describeDoubt(awaited == null ? List.of() : awaited)
          .map(doubt -> new GoalResult.Failed<>(FailureReason.PREVIOUS_GOAL_ACTIVE, doubt));
    }
    Optional<GoalResult<R>> lapse = lapseOfReplaced();
    if (lapse.isPresent()) {
      return lapse;
    }
    if (update != null && !hasLapsed(goal)) {
      return pollUpdate(goal, update);
    }
    Optional<GoalResult<R>> result = goal.resultNow();
    if (result.isPresent()) {
      // The success of a goal does not count if an update is waiting to be sent.
      boolean outdated = unsent != null && result.get() instanceof GoalResult.Succeeded;
      return outdated ? Optional.empty() : result;
    }
    return unsent == null && !repeated && goal.seemsParked() ? unpark(goal) : pollSilence();
  }

  /**
   * Silence does not prove that nothing moved, so a goal is sent again only if that is harmless.
   */
  private Optional<GoalResult<R>> unpark(ChannelHandle<F, R> goal) {
    if (!goal.isRepeatable()) {
      return Optional.of(
          new GoalResult.Failed<>(
              FailureReason.FEEDBACK_TIMEOUT,
              "the server accepted the goal just as another ended, and has not started it;"
                  + " it is not sent again, since it might then run twice"));
    }
    LOG.info("{} arrived just as another goal ended, and has not started; sending it again", goal);
    unsent = goal.goal();
    repeated = true;
    return Optional.empty();
  }

  private Optional<GoalResult<R>> pollSilence() {
    if (feedbackTimeout.isZero() || lastHeard().silence().compareTo(feedbackTimeout) <= 0) {
      return Optional.empty();
    }
    String message = "no feedback came for " + feedbackTimeout.toMillis() + " ms";
    return Optional.of(new GoalResult.Failed<>(FailureReason.FEEDBACK_TIMEOUT, message));
  }

  /** A replaced goal counts too: it gives the feedback until its server takes up the update. */
  private ChannelHandle<F, R> lastHeard() {
    replaced.forEach(this::hear);
    hear(requireNonNull(current));
    return requireNonNull(lastHeard);
  }

  private void hear(ChannelHandle<F, R> goal) {
    if (goal.latestFeedback().isPresent()
        && goal.silence().compareTo(requireNonNull(lastHeard).silence()) < 0) {
      lastHeard = goal;
    }
  }

  /**
   * Servers abort a goal that they replace, so the old goal's end counts only if the update is
   * rejected. The loss of the server counts at once, or the update would wait and be sent to a
   * restarted server.
   */
  private Optional<GoalResult<R>> pollUpdate(ChannelHandle<F, R> old, ChannelHandle<F, R> next) {
    Optional<GoalResult<R>> result = next.resultNow();
    boolean accepted = next.wasAccepted();
    if (!accepted && result.isEmpty()) {
      return old.resultNow()
          .filter(ending -> isFailure(ending, FailureReason.SERVER_LOST))
          .or(this::pollSilence);
    }
    update = null;
    if (!accepted && isFailure(result.get(), FailureReason.REJECTED)) {
      LOG.warn("the update of {} was rejected, so that goal goes on", old);
      setAside(next);
    } else {
      setAside(old);
      current = next;
    }
    return poll();
  }

  private static boolean isFailure(GoalResult<?> ending, FailureReason reason) {
    return ending instanceof GoalResult.Failed<?> failed && failed.reason() == reason;
  }

  private static boolean hasLapsed(GoalHandle<?, ?> goal) {
    return goal.resultNow()
        .filter(ending -> isFailure(ending, FailureReason.SUPERVISION_LOST))
        .isPresent();
  }

  /**
   * Replaced goals count too: a waiting update may have been sent after their lease expired, such
   * as an update that waited for an unreachable guard.
   */
  private Optional<GoalResult<R>> lapseOfReplaced() {
    for (ChannelHandle<F, R> old : replaced) {
      if (hasLapsed(old)) {
        return old.resultNow();
      }
    }
    return Optional.empty();
  }

  private void setAside(ChannelHandle<F, R> goal) {
    replaced.add(goal);
    replaced.forEach(this::hear);
    replaced.removeIf(old -> !old.isLive() && old.resultNow().isPresent());
    if (replaced.size() > MOST_REPLACED) {
      var unused = replaced.remove().asyncCancel("its server keeps goals that were replaced");
    }
  }

  /**
   * Whether the robot may be acting on the latest goal, or Belay has cancelled that goal without
   * the node asking for it.
   */
  boolean needsMakingSafe() {
    return Stream.of(current, update)
        .anyMatch(
            g ->
                g != null
                    && g.wasSent()
                    && ((g.isLive() && !wasEndedByItsServer(g)) || wasCancelledHere(g)));
  }

  private static boolean wasCancelledHere(GoalHandle<?, ?> goal) {
    return hasLapsed(goal)
        || (goal.stopProgress().isPresent()
            && goal.resultNow()
                .filter(ending -> isFailure(ending, FailureReason.CANCELED))
                .isPresent());
  }

  /** Such a goal is still live while a second server, or a killed one, may have a copy of it. */
  private static boolean wasEndedByItsServer(GoalHandle<?, ?> goal) {
    return goal.resultNow()
        .filter(end -> !(end instanceof GoalResult.Failed<?> failed) || failed.result().isPresent())
        .isPresent();
  }

  /** Cancels every goal that is live, oldest first, and hands over the futures of their stops. */
  void cancelLive(String cause, Consumer<CompletableFuture<HaltOutcome>> stopping) {
    over = true;
    for (ChannelHandle<F, R> goal : replaced) {
      cancelIfLive(goal, cause, stopping);
    }
    cancelIfLive(current, cause, stopping);
    cancelIfLive(update, cause, stopping);
    unsent = null;
  }

  private static void cancelIfLive(
      @Nullable GoalHandle<?, ?> goal,
      String cause,
      Consumer<CompletableFuture<HaltOutcome>> stopping) {
    if (goal != null && goal.isLive()) {
      stopping.accept(goal.asyncCancel(cause));
    }
  }

  /**
   * As {@link #cancelLive}; and a goal that was never sent, or has just ended, gets its outcome
   * too.
   */
  void halt(String cause, Consumer<CompletableFuture<HaltOutcome>> stopping) {
    Message withheld = unsent;
    cancelLive(cause, stopping);
    if (current == null && withheld != null) {
      current = client.recordWithdrawn(withheld, options, cause);
    } else if (current != null && current.stopProgress().isEmpty()) {
      stopping.accept(current.asyncCancel(cause));
    }
  }
}
