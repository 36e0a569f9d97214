package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.transport.Peer;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of one action, as a plain state machine: events and time go in, commands come
 * out. It has no threads and does no I/O. Call {@link #advance} after each event, and again at the
 * time that it returns.
 */
public final class GoalTracker {
  static final int MOST_GOALS = 1_024;
  private static final int MOST_WATCHED = 256;

  /** A server's request queue keeps the last 10, and other clients use it too. */
  private static final int MOST_UNANSWERED_GOALS = 8;

  /** A result request is not answered until its goal ends, so these are limited by rate instead. */
  private static final int RESULT_BURST = 5;

  private static final long RESULT_PACE = 2 * MILLI;

  /** Makes the final decision on whether a goal is sent. */
  public interface Gate {
    /** Null if the goal may be sent. Otherwise this is called again at each {@link #advance}. */
    @Nullable Hold holdOf(FollowedGoal goal);
  }

  private final ServerRoster roster = new ServerRoster();

  /** Every client's goals on this action. */
  public final StatusBoard board = new StatusBoard();

  /** Whether this server can park goals. */
  public final Parking parking = new Parking(board, roster);

  private final Map<GoalId, FollowedGoal> following = new LinkedHashMap<>();
  private final Map<GoalId, FollowedGoal> watched = new LinkedHashMap<>();
  private final Consumer<Command> out;
  private final CancelQueue cancels;
  private final Gate gate;

  /** Why a server that is there gets no goal: it is inactive or refused. */
  private @Nullable Readiness obstacle;

  private boolean ready;
  private boolean wasEverReady;

  private long readinessChangedAt = LONG_AGO;
  private long lastGoalAnswerAt = LONG_AGO;
  private long resultsPacedUntil = LONG_AGO;

  /** Whether this advance has held a goal, which later ones must not overtake. */
  private boolean queueing;

  /** A halt that withdraws a held goal may be about to withdraw those behind it. */
  private long queueRestsUntil = LONG_AGO;

  /** Starts with no goal and no server. */
  public GoalTracker(Consumer<Command> out, Gate gate) {
    this.gate = gate;
    this.out = out;
    this.cancels = new CancelQueue(out);
  }

  /** Takes a goal, which is sent in a later {@link #advance}. */
  public FollowedGoal submit(GoalId id, SendOptions options, long now) {
    FollowedGoal goal = new FollowedGoal(id, options, roster, out, now);
    out.accept(new Command.Tell(id, new GoalEvent.Submitted(now)));
    if (following.size() >= MOST_GOALS && !makeRoom(now)) {
      String message = "this client already follows " + MOST_GOALS + " goals";
      goal.fail(FailureReason.SERVER_UNAVAILABLE, message, now);
    }
    following.put(id, goal);
    return goal;
  }

  /** Gives up on a goal that can do no harm. */
  private boolean makeRoom(long now) {
    for (FollowedGoal goal : following.values()) {
      if (goal.hasStoppedWithoutResult()) {
        goal.fail(FailureReason.RESULT_LOST, "too many goals were waiting for a result", now);
        return true;
      }
      if (goal.stage() == Stage.RELEASED) {
        forget(goal);
        return true;
      }
    }
    return false;
  }

  /** Takes over a goal that another process sent, and stops it. */
  public FollowedGoal adopt(GoalId id, SendOptions options, Adoption adoption, long now) {
    FollowedGoal goal = submit(id, options, now);
    goal.markAdopted(adoption, now);
    lookForServers(goal, now);
    return goal;
  }

  private void lookForServers(FollowedGoal goal, long now) {
    if (goal.isSeeking() && (hasMatchedServer() || board.lists(goal.id))) {
      goal.serversFound(roster.matched(), now);
      board.replay(goal.id, (server, state) -> goal.evidence(server, state, now));
    }
  }

  /** Stops following a goal, whatever it is doing. */
  public void forget(FollowedGoal goal) {
    if (following.remove(goal.id) != null || watched.remove(goal.id) != null) {
      cancels.remove(goal);
      out.accept(new Command.Forget(goal.id));
    }
  }

  /**
   * Commands the cancel at once, and returns when {@link #advance} is due. Stopping a goal that its
   * server is running changes nothing for the others, so a halt's next cancel need not wait for
   * {@code advance}.
   */
  public long stop(FollowedGoal goal, String cause, long now) {
    follow(goal);
    if (queueing && goal.isUnsent()) {
      queueRestsUntil = now + MILLI;
    }
    goal.stop(cause, now);
    long next = cancels.update(goal, now);
    if (!hasMatchedServer()) {
      return now;
    }
    next = Math.min(next, cancels.flush(now));
    return goal.isRunningOnItsServer()
        ? Math.min(next, Math.min(goal.advance(now), goal.results.dueAt()))
        : now;
  }

  /** Gives up on the results and proofs that are still to come, because the client is closing. */
  public void abandonAll(long now) {
    for (FollowedGoal goal : following.values()) {
      goal.abandon(now);
    }
  }

  /** Says whether goals that its server started may be running. */
  public void setInnerGoalsOpen(FollowedGoal goal, boolean open) {
    follow(goal);
    goal.setInnerGoalsOpen(open);
  }

  /**
   * For a server whose work is goals of its own, which go on while it is frozen. A new server's
   * answer then counts only once DDS no longer lists the old server. By then, the old server's
   * guardian has cancelled its goals.
   */
  public void distrustSuccessors() {
    roster.distrustSuccessors();
  }

  /** Null if nothing keeps goals from a server that is there. */
  public void setObstacle(@Nullable Readiness obstacle) {
    this.obstacle = obstacle;
  }

  /**
   * The transport's view: the servers that a request would reach, and those with all five
   * endpoints.
   */
  public void servers(Set<Peer> matched, Set<Peer> complete, long now) {
    for (Peer server : roster.update(matched, complete, now)) {
      serverReturned(server, now);
    }
    board.retainServers(roster::remembers);
    cancels.resendAll(now);
  }

  private void serverReturned(Peer server, long now) {
    for (FollowedGoal goal : following.values()) {
      goal.serverReturned(server, now);
    }
    for (FollowedGoal goal : List.copyOf(watched.values())) {
      goal.serverReturned(server, now);
      if (!goal.isDone()) {
        follow(goal);
      }
    }
  }

  /** A server accepted or rejected a goal. */
  public void goalReply(Peer server, GoalId id, boolean accepted, long now) {
    heard(server, now);
    lastGoalAnswerAt = now;
    recall(id).ifPresent(goal -> goal.goalReply(server, accepted, now));
  }

  /** A server's list of its goals. */
  public void status(Peer server, Map<GoalId, GoalState> states, long now) {
    heard(server, now);

    board.update(server, states, now);
    for (FollowedGoal goal : following.values()) {
      if (!states.containsKey(goal.id)) {
        goal.missingFromStatus(server, now);
      }
    }
    states.forEach((id, state) -> recall(id).ifPresent(goal -> goal.evidence(server, state, now)));
  }

  /** Returns whether it changed anything. Most feedback does not, and needs no {@link #advance}. */
  public boolean feedback(Peer server, GoalId id, long now) {
    boolean returned = heard(server, now);
    boolean wasWatched = watched.containsKey(id);
    FollowedGoal goal = recall(id).orElse(null);
    parking.heardFeedback();
    if (goal != null) {
      goal.start = Parking.Start.SHOWN;
    }
    boolean news = goal != null && goal.evidence(server, GoalState.EXECUTING, now);
    return returned || wasWatched || news;
  }

  /** A server answered the cancel that was sent at {@code askedAt}. */
  public void cancelReply(Peer server, GoalId id, CancelReply reply, long askedAt, long now) {
    heard(server, now);
    roster.noteDelay(askedAt, now);
    recall(id)
        .ifPresent(
            goal -> {
              cancels.answered(goal);
              goal.cancelReply(server, reply, askedAt, now);
            });
  }

  /** A server answered the result request that was sent at {@code askedAt}. */
  public void resultReply(
      Peer server, GoalId id, GoalState state, Message result, long askedAt, long now) {
    heard(server, now);
    if (state.isTerminal()) {
      board.noteEnd(now);
    }
    recall(id).ifPresent(goal -> goal.resultReply(server, state, result, askedAt, now));
  }

  /** A server answered the probe that was sent at {@code askedAt}. */
  public void probeReply(Peer server, long askedAt, long now) {
    heard(server, now);
    roster.probeAnswered(server, askedAt, now);
  }

  private boolean heard(Peer server, long now) {
    boolean returned = roster.heard(server, now);
    if (returned) {
      serverReturned(server, now);
    }
    return returned;
  }

  /** Finds a goal, and follows it again if it was only being watched. */
  private Optional<FollowedGoal> recall(GoalId id) {
    FollowedGoal goal = watched.get(id);
    if (goal != null) {
      follow(goal);
    }
    return Optional.ofNullable(following.get(id));
  }

  private void follow(FollowedGoal goal) {
    watched.remove(goal.id);
    following.put(goal.id, goal);
  }

  private boolean isReady() {
    return obstacle == null && roster.isReady();
  }

  public boolean hasReadyServer() {
    return roster.isReady();
  }

  public long lastStallEndedAt() {
    return roster.lastStallEndedAt();
  }

  /** Whether every server has answered a probe that was sent then or later. */
  public boolean hasAnsweredProbeFrom(long time) {
    return roster.hasAnsweredProbeFrom(time);
  }

  public List<StatusBoard.Listed> listedOnLiveServers() {
    return board.live().stream().filter(goal -> !roster.isLost(goal.server())).toList();
  }

  /** Whether a goal waits for a lifecycle node, whose activation is no event here. */
  public boolean awaitsActivation() {
    return obstacle instanceof Readiness.Inactive
        && following.values().stream().anyMatch(FollowedGoal::isUnsent);
  }

  boolean hasMatchedServer() {
    return roster.hasMatch();
  }

  /** Does all that is due, cancels before goals, and returns when to come back. */
  public long advance(long now) {
    long next = roster.advance(now, out);
    if (ready != isReady()) {
      ready = !ready;
      wasEverReady = true;
      readinessChangedAt = now;
    }
    int unanswered = 0;
    queueing = false;
    for (FollowedGoal goal : following.values()) {
      lookForServers(goal, now);
      next = Math.min(next, Math.min(goal.advance(now), cancels.update(goal, now)));
      next = Math.min(next, checkParking(goal, now));
      unanswered += goal.awaitsFirstAnswer() ? 1 : 0;
    }
    if (hasMatchedServer()) {
      next = Math.min(next, cancels.flush(now));
    }
    for (Iterator<FollowedGoal> goals = following.values().iterator(); goals.hasNext(); ) {
      FollowedGoal goal = goals.next();
      if (goal.isUnsent()) {
        next = Math.min(next, sendOrWait(goal, unanswered, now));
        next = Math.min(next, goal.advance(now));
        unanswered += goal.awaitsFirstAnswer() ? 1 : 0;
      }
      if (goal.needsResult() && hasMatchedServer()) {
        next = Math.min(next, askForResult(goal, now));
      }
      if (goal.isDone()) {
        goals.remove();
        retire(goal);
      }
    }
    return Math.min(next, roster.nextProbeAt());
  }

  private long checkParking(FollowedGoal goal, long now) {
    parking.review(goal);
    long dueAt = goal.pushOutAt();
    if (now < dueAt) {
      return dueAt;
    }
    goal.start = Parking.Start.SHOWN;
    out.accept(new Command.PushOut(goal.id));
    return NEVER;
  }

  private long sendOrWait(FollowedGoal goal, int unanswered, long now) {
    if (obstacle instanceof Readiness.Refused refusal) {
      goal.fail(refusal.reason(), refusal.why(), now);
      return NEVER;
    }
    if (ready && unanswered < MOST_UNANSWERED_GOALS && !cancels.holdsFirstCancel()) {
      // Other clients' goals may keep ending, so each goal waits for the gap at most a second.
      if (now < parking.clearAt() && !goal.options.stopGoal() && now - goal.submittedAt < SECOND) {
        return parking.clearAt();
      }
      return sendUnlessHeld(goal, now);
    }
    long since = Math.max(goal.submittedAt, readinessChangedAt);
    Duration patience = ready ? goal.options.serverTimeout() : goal.options.discoveryTimeout();
    if (!wasEverReady && goal.options.startupWait().compareTo(patience) > 0) {
      patience = goal.options.startupWait();
    }
    long deadline = (ready ? Math.max(since, lastGoalAnswerAt) : since) + patience.toNanos();
    if (now < deadline) {
      return deadline;
    }
    String time = patience.toMillis() + " ms";
    if (ready) {
      goal.fail(FailureReason.ACCEPT_TIMEOUT, "the server answered no request in " + time, now);
    } else if (obstacle instanceof Readiness.Inactive inactive) {
      goal.fail(FailureReason.SERVER_UNAVAILABLE, "after " + time + ", " + inactive.why(), now);
    } else {
      goal.fail(FailureReason.SERVER_UNAVAILABLE, "no action server was found in " + time, now);
    }
    return NEVER;
  }

  private long sendUnlessHeld(FollowedGoal goal, long now) {
    boolean mayWait = !goal.options.stopGoal();
    Hold hold =
        mayWait && goal.options.movesRobot() ? goal.departure.forSecondServer(roster, now) : null;
    if (hold == null && mayWait) {
      hold = gate.holdOf(goal);
    }
    if (hold != null) {
      long deadline = goal.departure.deadline(hold, now);
      if (now < deadline) {
        queueing = true;
        return deadline;
      }
      goal.fail(hold.reason(), hold.why(), now);
    } else if (mayWait && now < queueRestsUntil) {
      queueing = true;
      return queueRestsUntil;
    } else if (!mayWait || !queueing) {
      goal.markSent(roster.matched(), now);
      out.accept(new Command.SendGoal(goal.id));
    }
    return NEVER;
  }

  private long askForResult(FollowedGoal goal, long now) {
    long allowedAt = Math.max(resultsPacedUntil, now - RESULT_BURST * RESULT_PACE) + RESULT_PACE;
    long dueAt = Math.max(goal.results.dueAt(), allowedAt);
    if (now < dueAt) {
      return dueAt;
    }
    resultsPacedUntil = allowedAt;
    out.accept(new Command.AskResult(goal.id));
    goal.results.asked(goal.expectsResultSoon(), now);
    return goal.results.dueAt();
  }

  private void retire(FollowedGoal goal) {
    if (!goal.isWorthWatching()) {
      out.accept(new Command.Forget(goal.id));
      return;
    }
    watched.put(goal.id, goal);
    if (watched.size() > MOST_WATCHED) {
      GoalId oldest = watched.keySet().iterator().next();
      watched.remove(oldest);
      out.accept(new Command.Forget(oldest));
    }
  }
}
