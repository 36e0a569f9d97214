package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.action.protocol.ServerCopy.State;
import dev.belay.ros2.transport.Peer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One goal's state machine. Events change its copies; {@link #advance} draws the conclusions: its
 * {@link Stage}, its result, whether it must be stopped, and the outcome of the stop.
 */
public final class FollowedGoal {
  private static final long SHORTEST_CANCEL_PAUSE = 10 * MILLI;

  /** A result waits this long for the goal's inner goals, before they count as left behind. */
  private static final long INNER_GRACE = 100 * MILLI;

  /**
   * Whether the sender has been given the result. A goal can have failed for its sender, and still
   * be stopping.
   */
  private enum Answer {
    AWAITED,
    /** The server's result waits for the inner goals. */
    HELD,
    GIVEN
  }

  /** The goals that its server starts for it. */
  private enum Inner {
    /** There can be inner goals, once the goal is accepted. */
    EXPECTED,
    MAY_BE_RUNNING,
    NONE_RUNNING
  }

  /** Who sent the goal. */
  private enum Source {
    THIS_CLIENT,
    /** Another process, and no server has been found yet. */
    SEEKING,
    ADOPTED
  }

  /** Never used for another goal. */
  public final GoalId id;

  /** As they were when it was submitted. */
  public final SendOptions options;

  final long submittedAt;
  final ResultSchedule results = new ResultSchedule();
  final CancelSchedule cancels = new CancelSchedule();
  final Departure departure = new Departure();

  /** Whether it may be parked. Safe to read from any thread. */
  public volatile Parking.Start start = Parking.Start.PRESUMED;

  private final ServerRoster roster;
  private final Consumer<Command> out;
  private final long stopTimeout;
  private final ServerCopies copies;
  private final StopDeadline deadline;
  private final StopMessageSchedule stopMessages = new StopMessageSchedule();

  /** The first server to acknowledge the goal. Only it gives feedback and the result. */
  private @Nullable ServerCopy owner;

  private long sentAt = NEVER;
  private long acceptedAt = NEVER;

  private volatile Source source = Source.THIS_CLIENT;
  private volatile boolean seenRunning;

  private Stage stage = Stage.WAITING;
  private @Nullable Stage reportedStage;
  private Answer answer = Answer.AWAITED;
  private Inner inner;
  private @Nullable GoalResult<Message> heldResult;
  private long answerDeadline = NEVER;

  private @Nullable HaltOutcome outcome;

  FollowedGoal(
      GoalId id, SendOptions options, ServerRoster roster, Consumer<Command> out, long now) {
    this.id = id;
    this.options = options;
    this.roster = roster;
    this.out = out;
    this.stopTimeout = options.stopTimeout().toNanos();
    this.copies = new ServerCopies(roster, stopTimeout);
    this.deadline = new StopDeadline(stopTimeout);
    this.submittedAt = now;
    this.inner = options.innerActions().isEmpty() ? Inner.NONE_RUNNING : Inner.EXPECTED;
  }

  void markSent(List<Peer> servers, long now) {
    stage = Stage.SENT;
    sentAt = now;
    servers.forEach(copies::on);
    answerDeadline = now + options.serverTimeout().toNanos();
    deadline.expectAnswerBy(answerDeadline);
  }

  /** Another process sent it. It is stopping from now on, and looks for its server. */
  void markAdopted(Adoption adoption, long now) {
    source = Source.SEEKING;
    sentAt = now;
    deadline.expectAnswerBy(now + adoption.unanswered().toNanos());
    expectInnerGoalsNow();
    beginStop(adoption.cause(), now);
    deadline.setOverdueAt(now + adoption.search().toNanos());
    if (!adoption.mayBeOld()) {
      stopMessages.publishUnlessAnswered(now);
    }
  }

  /**
   * The servers of an adopted goal are there. The time that it took to find them does not count.
   */
  void serversFound(List<Peer> servers, long now) {
    source = Source.ADOPTED;
    servers.forEach(copies::on);
    if (stage == Stage.STOPPING) {
      countStopFrom(now);
    } else {
      beginStop("its server has appeared", now);
    }
  }

  /** Why it is not sent although it has a server. Safe from any thread. */
  public Optional<String> whyHeld() {
    return departure.whyHeld();
  }

  /** Whether another process sent it. Safe from any thread, as are the next two methods. */
  public boolean isAdopted() {
    return source != Source.THIS_CLIENT;
  }

  /** Whether a server has shown that it is still at work on the goal. */
  public boolean wasSeenRunning() {
    return seenRunning;
  }

  public boolean isSeeking() {
    return source == Source.SEEKING;
  }

  private void expectInnerGoalsNow() {
    if (inner == Inner.EXPECTED) {
      inner = Inner.MAY_BE_RUNNING;
    }
  }

  void setInnerGoalsOpen(boolean open) {
    inner = open ? Inner.MAY_BE_RUNNING : Inner.NONE_RUNNING;
  }

  /** The transport says that nothing was sent. */
  public void sendFailed(String why, long now) {
    copies.clear();
    fail(FailureReason.SERVER_UNAVAILABLE, why, now);
  }

  void goalReply(Peer server, boolean accepted, long now) {
    if (accepted) {
      evidence(server, GoalState.ACCEPTED, now);
      return;
    }
    ServerCopy copy = copies.on(server);
    if (!copy.acknowledged) {
      copy.state = State.REJECTED;
    }
    if (owner != null) {
      out.accept(new Command.WarnOfSecondServer());
    }
  }

  /** A server showed that it has the goal, in this state. Returns whether that is new. */
  boolean evidence(Peer server, GoalState state, long now) {
    boolean news = acknowledged(server, state, now);
    if (copies.on(server).isRunning()) {
      seenRunning = true;
      if (isStopping()) {
        stopMessages.seenRunning(now);
      }
    }
    return news;
  }

  private boolean acknowledged(Peer server, GoalState state, long now) {
    stopMessages.answered(now);
    ServerCopy copy = copies.on(server);
    if (!copy.acknowledged && (owner != null || copies.any(State.REJECTED))) {
      out.accept(new Command.WarnOfSecondServer());
    }

    boolean news = copy.acknowledge(now);
    if (news) {
      if (stage == Stage.STOPPING) {
        deadline.accepted(now);
      }

      if (owner == null) {
        owner = copy;
        acceptedAt = now;
        expectInnerGoalsNow();
        answerDeadline = NEVER;
        report(new GoalEvent.Accepted(now));
      }
      results.askBy(now);
      // An earlier cancel may have overtaken the acceptance, and the server remembers none.
      cancels.sendNow(now);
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
    ServerCopy copy = copies.find(server);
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
      if (reply == CancelReply.NOT_CANCELABLE) {
        // It may have ended.
        acknowledged(server, GoalState.CANCELING, now);
        results.askSoon(now);
      } else {
        evidence(server, GoalState.CANCELING, now);
      }
      copies.on(server).refusedCancel = false;
    }
    // "Unknown throughout stop_timeout" needs answers all through that time.
    cancels.sendAfterPause(
        owner == null ? Math.max(stopTimeout / 8, SHORTEST_CANCEL_PAUSE) : NEVER, now);
  }

  void resultReply(Peer server, GoalState state, Message result, long askedAt, long now) {
    if (state.isTerminal()) {
      evidence(server, state, now);
      if (isOwner(server) && inner != Inner.MAY_BE_RUNNING) {
        finish(resultOf(state, result), now);
      } else if (isOwner(server) && answer == Answer.AWAITED) {
        answer = Answer.HELD;
        heldResult = resultOf(state, result);
        answerDeadline = now + INNER_GRACE;
      }
      return;
    }
    ServerCopy copy = copies.find(server);
    if (copy != null && copy.acknowledged) {
      resultDenied(copy, askedAt, now);
    }
  }

  private void resultDenied(ServerCopy copy, long askedAt, long now) {
    if (!copy.deny(askedAt, stopTimeout, now)) {
      results.askBy(now + ServerCopy.SECOND_OPINION);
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
    ServerCopy copy = copies.find(server);
    if (copy != null) {
      copy.serverReturned();
      results.askSoon(now);
    }
    cancels.sendNow(now);
  }

  /** Begins the stop, unless one has begun already. */
  void stop(String cause, long now) {
    if (!deadline.hasBegun()) {
      beginStop(cause, now);
    }
  }

  private void beginStop(String cause, long now) {
    stage = Stage.STOPPING;
    deadline.setOverdueAt(now + stopTimeout);
    outcome = null;
    if (isOpen() && (!isAdopted() || seenRunning)) {
      stopMessages.publishNow(seenRunning, now);
    }
    cancels.begin(now);
    results.askBy(now + SECOND);
    boolean innerOnly = answer == Answer.GIVEN && isOpen() && !mayBeRunning();
    report(new GoalEvent.Stopping(now, cause, innerOnly));
  }

  /** Gives a stop that has no outcome yet its whole {@code stop_timeout} from this time on. */
  public void countStopFrom(long time) {
    if (stage == Stage.STOPPING) {
      deadline.setOverdueAt(time + stopTimeout);
    }
  }

  /** When it should have ended, if it is stopping or a stop goal. Safe from any thread. */
  public long dueToEnd() {
    return deadline.hasBegun() ? deadline.worthWaitingUntil() : submittedAt + stopTimeout;
  }

  /** Nothing more will be received, so a goal that is still open is in doubt at once. */
  void abandon(long now) {
    if (answer == Answer.HELD) {
      finish(requireNonNull(heldResult), now);
    }
    fail(FailureReason.CANCELED, "the client was closed", now);
    if (inner == Inner.MAY_BE_RUNNING) {
      stop("the client was closed", now);
    }
    doubtNow(now);
    if (deadline.mayYetBeAccepted(now)) {
      // An answer that comes later will not be received.
      copies.forgetDenials();
    }
  }

  /** Puts a goal that is stopping in doubt, whatever is left of its time. */
  public void doubtNow(long now) {
    if (isStopping()) {
      deadline.setOverdueAt(Math.min(deadline.overdueAt(), now));
    }
  }

  /** Returns false if the goal is not in doubt. */
  public boolean release(long now) {
    if (stage != Stage.IN_DOUBT) {
      return false;
    }
    stage = Stage.RELEASED;
    report(new GoalEvent.Released(now));
    return true;
  }

  /** Makes the state changes that are due, and returns when to come back. */
  long advance(long now) {
    deadline.settle(copies, outcome != null, now);
    if (answer == Answer.HELD && (inner != Inner.MAY_BE_RUNNING || now >= answerDeadline)) {
      finish(requireNonNull(heldResult), now);
    } else if (answer == Answer.AWAITED) {
      checkForFailure(now);
    }
    updateStage(now);
    long next = Math.min(publishStopMessages(now), answer == Answer.GIVEN ? NEVER : answerDeadline);
    return isStopping() && !deadline.isOverdue(now) ? Math.min(next, deadline.overdueAt()) : next;
  }

  private long publishStopMessages(long now) {
    if (options.stopMessages().isEmpty()) {
      return NEVER;
    }
    // Not for a server that is gone, since a new server may be running another client's goal.
    boolean repeating =
        isStopping()
            && options.stopMessages().stream().anyMatch(StopMessage::isEssential)
            && copies.anyOpenOnLiveServer();
    if (now >= stopMessages.dueAt(repeating)) {
      stopMessages.markPublished(now);
      out.accept(new Command.PublishStop(id));
    }
    return stopMessages.dueAt(repeating);
  }

  private void updateStage(long now) {
    boolean open = isOpen();
    if (open && stage == Stage.ENDED && outcome != null) {
      beginStop("it turned up after it was thought to have ended", now);
    } else if (open && answer == Answer.GIVEN) {
      stop(
          copies.anyOpen()
              ? "it may be running, although its sender has moved on"
              : "goals that its server started may be running",
          now);
    }
    if (isSeeking()) {
      if (deadline.isOverdue(now)) {
        // Nothing shows that its server exists, so the goal must not block other goals for ever.
        conclude(HaltOutcome.SERVER_LOST, now);
        release(now);
      }
    } else if (deadline.hasBegun()) {
      conclude(open ? copies.doubt(deadline.isOverdue(now)) : copies.proof(owner), now);
    } else if (open) {
      stage = owner == null ? Stage.SENT : Stage.RUNNING;
    } else if (!isUnsent()) {
      stage = Stage.ENDED;
    }
    // The stage is reported only now, so that a stop which is over at once never shows the goal as
    // live.
    if (stage != reportedStage) {
      reportedStage = stage;
      out.accept(new Command.Enter(id, stage));
    }
  }

  private boolean isOpen() {
    return mayBeRunning() || inner == Inner.MAY_BE_RUNNING;
  }

  /** When to send an idle goal, to end a goal that is being cancelled and may be parked. */
  long pushOutAt() {
    boolean stuck =
        start == Parking.Start.MAY_BE_PARKED && isStopping() && copies.any(State.CANCELING);
    return stuck ? deadline.overdueAt() - stopTimeout / 2 : NEVER;
  }

  private void checkForFailure(long now) {
    ServerCopy copy = owner;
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

  private void failForLostResult(ServerCopy copy, long now) {
    String message =
        "the goal ended " + copy.terminalState + ", but its result could not be fetched";
    fail(FailureReason.RESULT_LOST, message, now);
  }

  /** Ends the goal for its sender, and stops it if it may be running. */
  public void fail(FailureReason reason, String message, long now) {
    if (answer != Answer.GIVEN && copies.anyOpen()) {
      stop(reason.name(), now);
    }
    finish(new GoalResult.Failed<>(reason, message), now);
  }

  private void finish(GoalResult<Message> result, long now) {
    if (answer != Answer.GIVEN) {
      answer = Answer.GIVEN;
      report(new GoalEvent.Finished(now, result));
    }
  }

  private void conclude(@Nullable HaltOutcome concluded, long now) {
    if (concluded != null && concluded != outcome) {
      outcome = concluded;
      if (!concluded.isInDoubt()) {
        stage = Stage.ENDED;
      } else if (stage != Stage.RELEASED) {
        stage = Stage.IN_DOUBT;
      }
      GoalState state = owner == null ? GoalState.UNKNOWN : owner.terminalState;
      report(new GoalEvent.Outcome(now, concluded, state));
    }
  }

  Stage stage() {
    return stage;
  }

  boolean isUnsent() {
    return sentAt == NEVER && answer != Answer.GIVEN;
  }

  public long sentAt() {
    return sentAt;
  }

  public long acceptedAt() {
    return acceptedAt;
  }

  /** Whether a server may be running the goal itself, whatever its inner goals do. */
  public boolean mayBeRunning() {
    return isSeeking() || copies.anyOpen();
  }

  /** Whether this server was the first to acknowledge it. */
  public boolean isOwner(Peer server) {
    return owner != null && owner.server.equals(server);
  }

  boolean isRunningOnItsServer() {
    return owner != null && owner.isRunning() && !roster.isLost(owner.server);
  }

  boolean hasStoppedWithoutResult() {
    return answer != Answer.GIVEN && stage == Stage.ENDED && outcome != null;
  }

  /** Whether its request may still be in a server's queue. */
  boolean awaitsFirstAnswer() {
    return owner == null && !copies.any(State.REJECTED) && copies.anyAwaitsItsServer();
  }

  boolean needsFirstCancel() {
    return isStopping() && cancels.noneSent() && copies.anyOpen();
  }

  boolean needsCancel() {
    return needsFirstCancel()
        || (isStopping() && (copies.any(State.UNANSWERED) || copies.any(State.RUNNING)));
  }

  /** A result is also the proof of an end, so it is wanted after the sender has moved on. */
  boolean needsResult() {
    return (owner != null && answer == Answer.AWAITED)
        || copies.any(State.RUNNING)
        || copies.any(State.CANCELING);
  }

  /** Whether a result request should be answered soon, and not only when a running goal ends. */
  boolean expectsResultSoon() {
    return isStopping() || (owner != null && owner.state == State.ENDED);
  }

  boolean isDone() {
    return answer == Answer.GIVEN && !isOpen();
  }

  /** Whether it could still be seen running. */
  boolean isWorthWatching() {
    return copies.any(State.REJECTED) || isEndInferred();
  }

  /**
   * Whether a server is only assumed not to run the goal: it has neither reported the end nor
   * rejected the goal.
   */
  public boolean isEndInferred() {
    return copies.any(State.DENIED) || copies.any(State.REPLACED);
  }

  boolean isStopping() {
    return stage == Stage.STOPPING || stage == Stage.IN_DOUBT || stage == Stage.RELEASED;
  }

  private void report(GoalEvent event) {
    out.accept(new Command.Tell(id, event));
  }
}
