package dev.belay.ros2.action;

import static dev.belay.ros2.action.Nanos.MILLI;
import static dev.belay.ros2.action.Nanos.NEVER;
import static dev.belay.ros2.action.Nanos.SECOND;

import dev.belay.msg.Message;
import dev.belay.ros2.action.GoalCopy.State;
import dev.belay.ros2.transport.Peer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One goal's state machine. Events change its copies; {@link #advance} draws the conclusions: its
 * result, whether it must be stopped, and the outcome of the stop.
 */
final class FollowedGoal {
  private static final long FIRST_CANCEL_PAUSE = 100 * MILLI;
  private static final long SHORTEST_CANCEL_PAUSE = 10 * MILLI;
  private static final long LONGEST_CANCEL_PAUSE = SECOND;

  /** A result waits this long for the goal's inner goals, before they count as left behind. */
  private static final long INNER_GRACE = 100 * MILLI;

  final GoalId id;
  final GoalOptions options;
  final long submittedAt;
  final ResultSchedule results = new ResultSchedule();

  /** When the next cancel should join the queue. */
  long cancelAt = NEVER;

  volatile Parking.Start start = Parking.Start.PRESUMED;

  private final ServerRoster roster;
  private final Consumer<Command> out;
  private final long stopTimeout;
  private final GoalCopies copies;

  /** The first server to acknowledge the goal. Only it gives feedback and the result. */
  private @Nullable GoalCopy owner;

  private long sentAt = NEVER;
  private long acceptedAt = NEVER;

  /** Whether goals that its server started for it may be running. See {@link GoalFamily}. */
  private boolean innerGoalsOpen;

  /** The server's result, while it waits for those. */
  private @Nullable GoalResult<Message> heldResult;

  private boolean live;
  private boolean finished;
  private boolean released;
  private boolean adopted;
  private long answerDeadline = NEVER;

  private volatile long stopDeadline = NEVER;
  private boolean cancelSent;
  private long cancelPause = FIRST_CANCEL_PAUSE;
  private @Nullable HaltOutcome outcome;

  FollowedGoal(
      GoalId id, GoalOptions options, ServerRoster roster, Consumer<Command> out, long now) {
    this.id = id;
    this.options = options;
    this.roster = roster;
    this.out = out;
    this.stopTimeout = options.stopTimeout().toNanos();
    this.copies = new GoalCopies(roster, stopTimeout);
    this.submittedAt = now;
  }

  void markSent(List<Peer> servers, long now) {
    sentAt = now;
    servers.forEach(copies::on);
    answerDeadline = now + options.serverTimeout().toNanos();
  }

  /** Another process sent it to these servers. */
  void markAdopted(List<Peer> servers, long now) {
    markSent(servers, now);
    adopted = true;
    innerGoalsOpen = !options.innerActions().isEmpty();
  }

  void setInnerGoalsOpen(boolean open) {
    innerGoalsOpen = open;
  }

  void sendFailed(String why, long now) {
    copies.clear();
    fail(FailureReason.SERVER_UNAVAILABLE, why, now);
  }

  void goalReply(Peer server, boolean accepted, long now) {
    if (accepted) {
      evidence(server, GoalState.ACCEPTED, now);
      return;
    }
    GoalCopy copy = copies.on(server);
    if (!copy.acknowledged) {
      copy.state = State.REJECTED;
    }
    if (owner != null) {
      out.accept(new Command.WarnOfSecondServer());
    }
  }

  /** A server showed that it has the goal, in this state. Returns whether it had not before. */
  boolean evidence(Peer server, GoalState state, long now) {
    GoalCopy copy = copies.on(server);
    if (!copy.acknowledged && (owner != null || copies.any(State.REJECTED))) {
      out.accept(new Command.WarnOfSecondServer());
    }
    boolean news = copy.acknowledge(now);
    if (news) {
      if (owner == null) {
        owner = copy;
        acceptedAt = now;
        innerGoalsOpen |= !options.innerActions().isEmpty() && !adopted;
        answerDeadline = NEVER;
        report(new GoalEvent.Accepted(now));
      }
      results.askBy(now);
      // An earlier cancel may have overtaken the acceptance, and the server remembers none.
      cancelNow(now);
    }
    if (state.isTerminal() && copy.state != State.ENDED) {
      copy.state = State.ENDED;
      copy.terminalState = state;
      if (copy == owner) {
        answerDeadline = now + options.serverTimeout().toNanos();
        results.askSoon(now);
      }
    } else if (state == GoalState.CANCELING && copy.state == State.RUNNING) {
      copy.state = State.CANCELING;
      if (isStopping()) {
        report(new GoalEvent.CancelAcknowledged(now));
      }
    }
    return news;
  }

  /** A server's status leaves the goal out: it is an older status, or the goal has expired. */
  void missingFromStatus(Peer server, long now) {
    GoalCopy copy = copies.find(server);
    if (copy != null && copy.isRunning()) {
      results.askAfterPause(now);
    }
  }

  void cancelReply(Peer server, CancelReply reply, long askedAt, long now) {
    if (reply == CancelReply.UNKNOWN_GOAL) {
      copies.cancelDenied(server, askedAt, now);
    } else if (reply == CancelReply.REFUSED) {
      evidence(server, GoalState.EXECUTING, now);
      copies.on(server).refusedCancel = true;
    } else {
      evidence(server, GoalState.CANCELING, now);
      copies.on(server).refusedCancel = false;
      if (reply == CancelReply.NOT_CANCELABLE) {
        results.askSoon(now);
      }
    }
    cancelAfterPause(now);
  }

  void resultReply(Peer server, GoalState state, Message result, long askedAt, long now) {
    if (state.isTerminal()) {
      evidence(server, state, now);
      if (isOwner(server) && !innerGoalsOpen) {
        finish(resultOf(state, result), now);
      } else if (isOwner(server) && heldResult == null) {
        heldResult = resultOf(state, result);
        answerDeadline = now + INNER_GRACE;
      }
      return;
    }
    GoalCopy copy = copies.find(server);
    if (copy != null && copy.acknowledged) {
      resultDenied(copy, askedAt, now);
    }
  }

  private void resultDenied(GoalCopy copy, long askedAt, long now) {
    if (!copy.deny(askedAt, stopTimeout, now)) {
      results.askBy(now + GoalCopy.SECOND_OPINION);
    } else if (copy == owner && copy.state == State.ENDED) {
      failForLostResult(copy, now);
    } else if (copy == owner && copy.wasLost) {
      fail(FailureReason.SERVER_LOST, "the server came back without the goal", now);
    } else if (copy == owner) {
      fail(FailureReason.RESULT_LOST, "the server no longer knows the goal", now);
    }
  }

  private static GoalResult<Message> resultOf(GoalState state, Message result) {
    return switch (state) {
      case SUCCEEDED -> new GoalResult.Succeeded<>(result);
      case CANCELED ->
          new GoalResult.Failed<>(
              FailureReason.CANCELED, "the goal was cancelled", Optional.of(result));
      default ->
          new GoalResult.Failed<>(
              FailureReason.ABORTED, "the server aborted the goal", Optional.of(result));
    };
  }

  /** A server is back, or may have restarted: whatever it was asked before may be lost. */
  void serverReturned(Peer server, long now) {
    GoalCopy copy = copies.find(server);
    if (copy != null) {
      copy.serverReturned();
      results.askSoon(now);
    }
    cancelNow(now);
  }

  /** Begins the stop, unless one has begun already. */
  void stop(String cause, long now) {
    if (stopDeadline == NEVER) {
      beginStop(cause, now);
    }
  }

  private void beginStop(String cause, long now) {
    stopDeadline = now + stopTimeout;
    outcome = null;
    cancelSent = false;
    cancelAt = now;
    cancelPause = FIRST_CANCEL_PAUSE;
    results.askBy(now + SECOND);
    report(new GoalEvent.Stopping(now, cause));
  }

  /** Gives a stop that has no outcome yet its whole {@code stop_timeout} from this time on. */
  void countStopFrom(long time) {
    if (isStopping() && outcome == null) {
      stopDeadline = time + stopTimeout;
    }
  }

  /** When it should have ended, if it is stopping or a stop goal. Safe from any thread. */
  long dueToEnd() {
    long deadline = stopDeadline;
    return deadline == NEVER ? submittedAt + stopTimeout : deadline;
  }

  /** Nothing more will be heard, so a goal that is still open is in doubt at once. */
  void abandon(long now) {
    if (heldResult != null) {
      finish(heldResult, now);
    }
    fail(FailureReason.CANCELED, "the client was closed", now);
    if (innerGoalsOpen) {
      stop("the client was closed", now);
    }
    if (isStopping()) {
      stopDeadline = Math.min(stopDeadline, now);
    }
  }

  boolean release(long now) {
    if (released || outcome == null || !outcome.isInDoubt()) {
      return false;
    }
    released = true;
    report(new GoalEvent.Released(now));
    return true;
  }

  private void cancelNow(long now) {
    cancelAt = now;
    cancelPause = FIRST_CANCEL_PAUSE;
  }

  private void cancelAfterPause(long now) {
    // "Unknown throughout stop_timeout" needs answers all through that time.
    long pause =
        owner == null
            ? Math.min(cancelPause, Math.max(stopTimeout / 8, SHORTEST_CANCEL_PAUSE))
            : cancelPause;
    if (cancelAt == NEVER) {
      cancelAt = now + pause;
      cancelPause = Math.min(2 * cancelPause, LONGEST_CANCEL_PAUSE);
    }
  }

  void markCancelSent() {
    cancelSent = true;
    cancelAt = NEVER;
  }

  /** Draws the conclusions that are due, and returns when to come back. */
  long advance(long now) {
    copies.settle(now >= stopDeadline, now);
    if (heldResult != null && (!innerGoalsOpen || now >= answerDeadline)) {
      finish(heldResult, now);
    } else if (heldResult == null && !finished) {
      checkForFailure(now);
    }
    boolean open = copies.anyOpen() || innerGoalsOpen;
    if (open && outcome != null && !outcome.isInDoubt()) {
      beginStop("it turned up after it was thought to have ended", now);
    } else if (open && finished) {
      stop(
          copies.anyOpen()
              ? "it may be running, although its sender has moved on"
              : "goals that its server started may be running",
          now);
    }
    if (live != (open || isUnsent())) {
      live = !live;
      out.accept(new Command.SetLive(id, live));
    }
    if (stopDeadline != NEVER) {
      conclude(open ? copies.doubt(now >= stopDeadline) : copies.proof(owner), now);
    }
    long next = finished ? NEVER : answerDeadline;
    return isStopping() && now < stopDeadline ? Math.min(next, stopDeadline) : next;
  }

  /** When to push out a goal that is being cancelled and may be parked. */
  long pushOutAt() {
    boolean stuck =
        start == Parking.Start.MAY_BE_PARKED && isStopping() && copies.any(State.CANCELING);
    return stuck ? stopDeadline - stopTimeout / 2 : NEVER;
  }

  private void checkForFailure(long now) {
    GoalCopy copy = owner;
    if (copy != null && copy.state == State.ENDED) {
      if (now >= answerDeadline || roster.isLost(copy.server)) {
        failForLostResult(copy, now);
      }
    } else if (copy != null) {
      if (roster.isLost(copy.server) || (!copy.isOpen() && copy.wasLost)) {
        fail(FailureReason.SERVER_LOST, "the server has gone", now);
      } else if (!copy.isOpen()) {
        fail(FailureReason.RESULT_LOST, "the server no longer knows the goal", now);
      }
    } else if (!copies.anyAwaitsItsServer() || now >= answerDeadline) {
      checkWhyUnaccepted(now);
    }
  }

  private void checkWhyUnaccepted(long now) {
    if (copies.any(State.REJECTED)) {
      fail(FailureReason.REJECTED, "the server rejected the goal", now);
    } else if (isStopping()) {
      fail(FailureReason.CANCELED, "the goal was cancelled before it was accepted", now);
    } else if (copies.anyAwaitsItsServer()) {
      long millis = options.serverTimeout().toMillis();
      fail(FailureReason.ACCEPT_TIMEOUT, "the server did not answer in " + millis + " ms", now);
    } else if (sentAt != NEVER) {
      fail(FailureReason.SERVER_LOST, "the server went away before it answered", now);
    }
  }

  private void failForLostResult(GoalCopy copy, long now) {
    String message = "the goal ended " + copy.terminalState + ", but its result cannot be had";
    fail(FailureReason.RESULT_LOST, message, now);
  }

  void fail(FailureReason reason, String message, long now) {
    if (!finished && copies.anyOpen()) {
      stop(reason.name(), now);
    }
    finish(new GoalResult.Failed<>(reason, message), now);
  }

  private void finish(GoalResult<Message> result, long now) {
    if (!finished) {
      finished = true;
      report(new GoalEvent.Finished(now, result));
    }
  }

  private void conclude(@Nullable HaltOutcome concluded, long now) {
    if (concluded != null && concluded != outcome) {
      outcome = concluded;
      GoalState state = owner == null ? GoalState.UNKNOWN : owner.terminalState;
      report(new GoalEvent.Outcome(now, concluded, state));
    }
  }

  boolean isUnsent() {
    return sentAt == NEVER && !finished;
  }

  long sentAt() {
    return sentAt;
  }

  long acceptedAt() {
    return acceptedAt;
  }

  /** Whether a server may be running the goal itself, whatever its inner goals do. */
  boolean mayBeRunning() {
    return copies.anyOpen();
  }

  boolean isOwner(Peer server) {
    return owner != null && owner.server.equals(server);
  }

  boolean isRunningOnItsServer() {
    return owner != null && owner.isRunning() && !roster.isLost(owner.server);
  }

  boolean hasStoppedWithoutResult() {
    return !finished && outcome != null && !outcome.isInDoubt();
  }

  boolean isReleased() {
    return released;
  }

  /** Whether its request may still be in a server's queue. */
  boolean awaitsFirstAnswer() {
    return owner == null && !copies.any(State.REJECTED) && copies.anyAwaitsItsServer();
  }

  boolean needsFirstCancel() {
    return isStopping() && !cancelSent && copies.anyOpen();
  }

  boolean needsCancel() {
    return needsFirstCancel()
        || (isStopping() && (copies.any(State.UNANSWERED) || copies.any(State.RUNNING)));
  }

  /** A result is also the proof of an end, so it is wanted after the sender has moved on. */
  boolean needsResult() {
    return (owner != null && !finished && heldResult == null)
        || copies.any(State.RUNNING)
        || copies.any(State.CANCELING);
  }

  /** Whether a result request is due an answer, rather than parked for the goal's life. */
  boolean expectsResultSoon() {
    return isStopping() || (owner != null && owner.state == State.ENDED);
  }

  boolean isDone() {
    return finished && !copies.anyOpen() && !innerGoalsOpen;
  }

  /** Whether its end was inferred, so that it could yet turn up. */
  boolean isWorthWatching() {
    return copies.any(State.REJECTED) || copies.any(State.DENIED) || copies.any(State.REPLACED);
  }

  boolean isStopping() {
    return stopDeadline != NEVER && (outcome == null || outcome.isInDoubt());
  }

  private void report(GoalEvent event) {
    out.accept(new Command.Report(id, event));
  }
}
