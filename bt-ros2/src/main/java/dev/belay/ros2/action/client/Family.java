package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.protocol.FollowedGoal;
import dev.belay.ros2.action.protocol.GoalTracker;
import dev.belay.ros2.action.protocol.StatusBoard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One accepted goal, and the goals that its server starts for it. It cancels the inner goals that
 * are left when the outer goal ends. The outer goal counts as ended only when they have ended too.
 * For the timers' thread.
 */
final class Family {
  /** Another server's status can arrive before the acceptance by this much. */
  private static final long OVERTAKING = 100 * MILLI;

  /** A server that takes longer to answer may have been stalled, with goals in its queue. */
  private static final long PROMPT = 20 * MILLI;

  private static final long CATCHING_UP = 100 * MILLI;
  private static final long PROBE_INTERVAL = SECOND;

  private enum Phase {
    /** The outer goal runs, and nobody has asked it to stop. */
    RUNNING,
    /** The outer goal is stopping, or inner ones are. */
    ACTIVE,
    /**
     * No inner goal is known to run. The inner servers are probed, since one may not have read its
     * queue.
     */
    PROBING,
    /** The inner servers were slow to answer, so they are asked once more. */
    PROBING_AGAIN,
    /**
     * A server has stalled. DDS may have lost a goal on its way to that server. This shows only
     * when DDS sends the goal again, up to 3 s later.
     */
    AWAITING_LOST_GOALS,
    /** The end is proved, unless another inner goal still appears. */
    WATCHING,
    OVER
  }

  final ChannelHandle<?, ?> outer;

  private final InnerWatch goals;
  private final Set<GoalId> spared;

  /**
   * Whether goals on the inner actions count as inner goals only if the outer goal is seen running.
   */
  private final boolean mayBeOld;

  private final List<ChannelHandle<?, ?>> stopping = new ArrayList<>();
  private volatile Phase phase = Phase.RUNNING;

  /** Goals that were listed before this time are not inner goals of this family. */
  private volatile long from;

  private volatile long watchUntil = LONG_AGO;
  private long outerStalledAt = LONG_AGO;
  private long probedFrom;
  private long probeAt;

  private Family(
      InnerWatch goals,
      ChannelHandle<?, ?> outer,
      long from,
      Set<GoalId> spared,
      boolean mayBeOld) {
    this.mayBeOld = mayBeOld;
    this.goals = goals;
    this.outer = outer;
    this.from = from;
    this.spared = spared;
  }

  static Family ofAccepted(InnerWatch goals, ChannelHandle<?, ?> outer) {
    FollowedGoal goal = outer.followed;
    return new Family(
        goals, outer, Math.max(goal.sentAt(), goal.acceptedAt() - OVERTAKING), Set.of(), false);
  }

  /**
   * For a goal of a process that has died. That process named the goals that were there before its
   * goal.
   */
  static Family ofOrphan(
      InnerWatch goals, ChannelHandle<?, ?> outer, Set<GoalId> spared, boolean mayBeOld) {
    return new Family(goals, outer, LONG_AGO, spared, mayBeOld);
  }

  InnerActions actions() {
    return outer.options().innerActions();
  }

  /** Safe from any thread. */
  boolean includes(StatusBoard.Listed goal) {
    return !isHistory()
        && goal.since() >= from
        && !spared.contains(goal.id())
        && !goals.hasOwnSender(goal.id());
  }

  private boolean isHistory() {
    return mayBeOld && !outer.followed.wasSeenRunning();
  }

  boolean isOver() {
    return phase == Phase.OVER;
  }

  /**
   * Until when a process that is exiting should go on watching. A server that was stopped or that
   * aborted may have just sent an inner goal. A server that succeeded has seen its last inner goal
   * end. Safe from any thread.
   */
  long worthWatchingUntil() {
    return phase == Phase.WATCHING && !hasSucceeded() ? watchUntil : LONG_AGO;
  }

  private boolean hasSucceeded() {
    return outer.resultNow().orElse(null) instanceof GoalResult.Succeeded;
  }

  /** Does what is due, and returns when to come back. */
  long review(long now) {
    stopping.removeIf(goal -> !goal.isLive());
    boolean outerRuns = outer.mayBeRunning();
    if (isHistory()) {
      if (!outerRuns) {
        enter(Phase.OVER);
      }
      return NEVER;
    }
    long cancelAt = outerRuns ? cancelDespiteOuterAt() : now;
    if (phase == Phase.RUNNING && cancelAt != NEVER) {
      enter(Phase.ACTIVE);
      if (outerRuns) {
        // A stall may be over by the time that the outer goal has ended.
        innerServers().forEach(ActionChannel::probeNow);
      }
    }
    if (now < cancelAt) {
      return cancelAt;
    }
    if (outerRuns) {
      outerStalledAt = now;
    }
    InnerWatch.Rival rival = goals.rivalOf(this);
    if (rival == InnerWatch.Rival.NONE) {
      cancelWhatIsLeft();
    }
    if (outerRuns || !stopping.isEmpty()) {
      enter(Phase.ACTIVE);
    } else if (rival == InnerWatch.Rival.ACCEPTED) {
      goals.heirsOf(this).forEach(heir -> heir.from = Math.min(heir.from, from));
      enter(Phase.OVER);
    } else if (phase == Phase.AWAITING_LOST_GOALS) {
      return proveUnlessStalled(now);
    } else if (phase == Phase.WATCHING) {
      if (now >= watchUntil) {
        enter(Phase.OVER);
      }
      return watchUntil;
    } else if (rival == InnerWatch.Rival.NONE) {
      return probe(now);
    }
    return NEVER;
  }

  /**
   * A navigator treats the cancel of its inner goal as a success, so it gets time to stop by
   * itself. But a navigator that is frozen or dead would leave the base driving.
   */
  private long cancelDespiteOuterAt() {
    return outer
        .stopProgress()
        .map(stop -> stop.beganNanos() + outer.options().stopTimeout().toNanos() / 3)
        .orElse(NEVER);
  }

  private void cancelWhatIsLeft() {
    // A goal stays in doubt for as long as its server is gone, and others may use the base
    // meanwhile.
    long until =
        outer
            .stopProgress()
            .filter(
                stop ->
                    stop.released()
                        || outer.haltOutcome().equals(Optional.of(HaltOutcome.SERVER_LOST)))
            .map(stop -> stop.beganNanos() + outer.options().stopTimeout().toNanos())
            .orElse(NEVER);
    for (ActionChannel channel : innerServers()) {
      for (StatusBoard.Listed goal : channel.listedGoals()) {
        if (includes(goal) && goal.since() <= until) {
          ChannelHandle<?, ?> inner = goals.cancel(channel, goal, outer);
          if (inner.isLive() && !stopping.contains(inner)) {
            stopping.add(inner);
          }
        }
      }
    }
  }

  /**
   * A server reads waiting goals before cancels, so its answer to a probe comes after the status of
   * those goals.
   */
  private long probe(long now) {
    List<ActionChannel> servers = innerServers();
    if (phase == Phase.ACTIVE) {
      enter(Phase.PROBING);
      probedFrom = now;
      probeAt = now;
    }
    List<ActionChannel> unanswered =
        servers.stream()
            .filter(channel -> !channel.ask(tracker -> tracker.hasAnsweredProbeFrom(probedFrom)))
            .toList();
    if (!unanswered.isEmpty()) {
      if (now >= probeAt) {
        probeAt = now + PROBE_INTERVAL;
        unanswered.forEach(ActionChannel::probeNow);
      }
    } else if (phase == Phase.PROBING && now - probedFrom > PROMPT) {
      enter(Phase.PROBING_AGAIN);
      probedFrom = now + Math.min(now - probedFrom, CATCHING_UP);
      probeAt = probedFrom;
    } else {
      boolean anyServer = servers.stream().anyMatch(ActionChannel::isReady);
      watchUntil = anyServer ? now + outer.options().stopTimeout().toNanos() : now;
      return proveUnlessStalled(now);
    }
    return probeAt;
  }

  private long proveUnlessStalled(long now) {
    long stalledAt = outerStalledAt;
    for (ActionChannel server : innerServers()) {
      stalledAt = Math.max(stalledAt, server.ask(GoalTracker::lastStallEndedAt));
    }
    long trustedAt = stalledAt + outer.options().stopTimeout().toNanos();
    if (now < trustedAt && !hasSucceeded()) {
      enter(Phase.AWAITING_LOST_GOALS);
      return trustedAt;
    }
    enter(Phase.WATCHING);
    return watchUntil;
  }

  private List<ActionChannel> innerServers() {
    return goals.channels(actions().actions());
  }

  private void enter(Phase next) {
    if (next == Phase.AWAITING_LOST_GOALS && phase != next) {
      // Nothing is known to run, so this wait is no cause for doubt.
      outer.channel.countStopFrom(outer, watchUntil);
    } else if (next == Phase.ACTIVE && phase == Phase.AWAITING_LOST_GOALS) {
      outer.channel.countStopFrom(outer, outer.channel.nanos());
    }
    boolean wasOpen = isOpen();
    phase = next;
    if (isOpen() != wasOpen) {
      outer.channel.setInnerGoalsOpen(outer, isOpen());
    }
  }

  private boolean isOpen() {
    return phase != Phase.WATCHING && phase != Phase.OVER;
  }
}
