package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Standing;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.Lease;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.action.protocol.Hold;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.time.Scheduler;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes sure that a context's goals run only while something watches them. It gives each goal to
 * the guards before it is sent, renews the leases, and stops a goal whose lease has expired.
 * Thread-safe.
 */
final class Supervisor {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

  /** Enough for a link that loses one packet in five. */
  private static final int BEATS_IN_A_LEASE = 20;

  /** For a wait that ends by itself, in a proof or in a doubt. */
  private static final Duration UNBOUNDED = Duration.ofDays(365);

  final StopPublishers stopMessages;

  private final ActionClients.Setup setup;
  private final Scheduler scheduler;
  private final Map<GoalId, Guard.Orphan> entrusted = new ConcurrentHashMap<>();
  private final Soon nextReview;

  // Guarded by this, which is taken inside a channel's lock and never the other way round.
  private final Set<ChannelHandle<?, ?>> adopted = new LinkedHashSet<>();
  private Scheduler.@Nullable Timer timer;
  private long beatAt = NEVER;

  /** The goals that were submitted here, with when each was last renewed. */
  private final Map<ChannelHandle<?, ?>, Long> own = new LinkedHashMap<>();

  Supervisor(ActionClients.Setup setup, Runnable changed) {
    this.setup = setup;
    this.scheduler = setup.scheduler();
    this.nextReview = new Soon(scheduler, this::review);
    this.stopMessages =
        new StopPublishers(
            setup.transport(),
            scheduler,
            () -> {
              changed.run();
              nextReview.request();
            });
    setup.guards().forEach(guard -> guard.onChange(nextReview::request));
  }

  /**
   * Why a goal that has a server must not be sent yet, or null.
   *
   * @param strangers gives the goals on its inner actions that are no part of it
   */
  @Nullable Hold holdOf(ChannelHandle<?, ?> goal, Function<InnerActions, Set<GoalId>> strangers) {
    Optional<String> lapse = lapseOf(goal, scheduler.nanos());
    if (lapse.isPresent()) {
      return Hold.refusal(FailureReason.SUPERVISION_LOST, lapse.get());
    }
    Hold hold = behindLeftovers(goal);
    hold = hold != null ? hold : stopMessages.holdOf(goal.options().stopMessages());
    return hold != null ? hold : awaitGuards(entrust(goal, strangers));
  }

  private synchronized @Nullable Hold behindLeftovers(ChannelHandle<?, ?> goal) {
    Hold hold = null;
    for (ChannelHandle<?, ?> leftover : adopted) {
      if (!leftover.options().movesRobot() || !goal.options().sender().waitsForStop()) {
        continue;
      }
      if (leftover.isInDoubt()) {
        return Hold.refusal(FailureReason.PREVIOUS_GOAL_ACTIVE, leftover.describeDoubt());
      }
      if (leftover.isStopping()) {
        hold = new Hold(FailureReason.PREVIOUS_GOAL_ACTIVE, leftover.describeDoubt(), UNBOUNDED);
      } else if (hold == null
          && leftover.followed.isSeeking()
          && leftover.action().equals(goal.action())) {
        // Its server is there after all, and is about to be found.
        hold =
            new Hold(
                FailureReason.PREVIOUS_GOAL_ACTIVE,
                leftover.describeDoubt(),
                goal.options().discoveryTimeout());
      }
    }
    return hold;
  }

  private Guard.Orphan entrust(
      ChannelHandle<?, ?> goal, Function<InnerActions, Set<GoalId>> strangers) {
    Guard.Orphan orphan = entrusted.get(goal.id());
    if (orphan == null) {
      SendOptions options = goal.options();
      orphan =
          new Guard.Orphan(
              goal.action(),
              goal.id(),
              options,
              goal.lease,
              strangers.apply(options.innerActions()));
      entrusted.put(goal.id(), orphan);
      for (Guard guard : setup.guards()) {
        guard.watch(orphan);
      }
    }
    return orphan;
  }

  private @Nullable Hold awaitGuards(Guard.Orphan goal) {
    Hold hold = null;
    for (Guard guard : setup.guards()) {
      Standing standing = guard.standing(goal);
      Duration patience = goal.options().discoveryTimeout();
      if (standing instanceof Standing.Refused refused) {
        return Hold.refusal(FailureReason.UNSUPERVISED, refused.why());
      } else if (standing instanceof Standing.Silent silent) {
        return Hold.refusal(FailureReason.SUPERVISION_LOST, silent.why());
      } else if (standing instanceof Standing.Lapsed lapsed) {
        return Hold.refusal(FailureReason.SUPERVISION_LOST, lapsed.why());
      } else if (standing instanceof Standing.Pending pending && hold == null) {
        hold =
            new Hold(
                FailureReason.UNSUPERVISED,
                pending.why(),
                Collections.max(List.of(patience, pending.patience())));
      }
    }
    return hold;
  }

  /** The goal is sent now. */
  void leaving(ChannelHandle<?, ?> goal) {
    Guard.Orphan orphan = entrusted.get(goal.id());
    if (orphan != null) {
      setup.leftovers().keep(orphan);
    }
  }

  /** The goal is live, in a new stage. */
  void live(ChannelHandle<?, ?> goal, Function<InnerActions, Set<GoalId>> strangers) {
    if (goal.stage() == Stage.RELEASED) {
      setup.leftovers().demote(goal.id());
    }
    if (goal.followed.isAdopted()) {
      synchronized (this) {
        adopted.add(goal);
      }
      nextReview.request();
    } else if (!goal.options().stopGoal()
        && begin(goal)
        && goal.wasSent()
        && !entrusted.containsKey(goal.id())) {
      // It is running, although it counted as ended.
      setup.leftovers().keep(entrust(goal, strangers));
    }
  }

  private synchronized boolean begin(ChannelHandle<?, ?> goal) {
    boolean isNew = own.putIfAbsent(goal, scheduler.nanos()) == null;
    if (isNew) {
      beatBy(nextBeat(goal, scheduler.nanos()));
    }
    return isNew;
  }

  /** At a multiple of the pause, so that the contexts of a fleet renew their leases together. */
  private static long nextBeat(ChannelHandle<?, ?> goal, long now) {
    long pause = Math.min(goal.lease.toNanos() / BEATS_IN_A_LEASE, SECOND);
    return now + pause - Math.floorMod(now, pause);
  }

  private synchronized void beatBy(long time) {
    if (time < beatAt) {
      if (timer != null) {
        timer.cancel();
      }
      timer = scheduler.at(time, this::beat);
      beatAt = time;
    }
  }

  /** The goal has ended, or is no longer followed. */
  void ended(ChannelHandle<?, ?> goal, boolean inferred) {
    if (goal.stopProgress().isEmpty() && entrusted.containsKey(goal.id())) {
      goal.suspicion = suspicionOf(goal, scheduler.nanos());
    }
    synchronized (this) {
      own.remove(goal);
      if (adopted.remove(goal)) {
        nextReview.request();
      }
    }
    if (entrusted.remove(goal.id()) != null) {
      setup.guards().forEach(guard -> guard.unwatch(goal.id()));
    }
    if (inferred) {
      setup.leftovers().demote(goal.id());
    } else {
      setup.leftovers().drop(goal.id());
    }
  }

  private void beat() {
    // Read before the review, so that a freeze at any point is seen by this beat or by the next.
    long now = scheduler.nanos();
    Daemons.attempt(this::review);
    setup.guards().forEach(guard -> Daemons.attempt(guard::renew));
    synchronized (this) {
      beatAt = NEVER;
      own.replaceAll((goal, renewedAt) -> Math.max(renewedAt, now));
      for (ChannelHandle<?, ?> goal : own.keySet()) {
        long deadline = goal.options().sender().lease().map(Lease::deadline).orElse(NEVER);
        beatBy(Math.min(nextBeat(goal, now), deadline > now ? deadline : NEVER));
      }
    }
  }

  /** If this process was frozen for a whole lease, the guards have cancelled the goal. */
  private synchronized boolean wasFrozenForALease(ChannelHandle<?, ?> goal, long now) {
    return now - own.getOrDefault(goal, now) >= goal.lease.toNanos();
  }

  private synchronized List<ChannelHandle<?, ?>> ownGoals() {
    return List.copyOf(own.keySet());
  }

  /** Stops the goals whose lease has expired, and sends those that no longer need to wait. */
  void review() {
    Set<ActionChannel> waiting = new LinkedHashSet<>();
    Set<String> lapses = new LinkedHashSet<>();
    long now = scheduler.nanos();
    for (ChannelHandle<?, ?> goal : ownGoals()) {
      Optional<String> lapse =
          goal.stopProgress().isEmpty() ? lapseOf(goal, now) : Optional.empty();
      if (lapse.isPresent()) {
        goal.channel.fail(goal, FailureReason.SUPERVISION_LOST, lapse.get());
        lapses.add(lapse.get());
      } else if (goal.stage() == Stage.WAITING) {
        waiting.add(goal.channel);
      }
    }
    waiting.forEach(ActionChannel::catchUp);
    for (String why : lapses) {
      scheduler.dispatchUrgently(
          () -> Alarms.raise(LOG, "the lease has expired, so goals are cancelled: " + why));
    }
  }

  private Optional<String> lapseOf(ChannelHandle<?, ?> goal, long now) {
    return suspicionOf(goal, now).orElse(null) instanceof Standing.Lapsed lapsed
        ? Optional.of(lapsed.why())
        : Optional.empty();
  }

  /** Reports that the goal's lease has expired, or else that a guard is silent. */
  private Optional<Standing> suspicionOf(ChannelHandle<?, ?> goal, long now) {
    if (wasFrozenForALease(goal, now)) {
      return Optional.of(
          new Standing.Lapsed(
              "this process did not run for " + goal.lease.toMillis() + " ms or more"));
    }
    Lease lease = goal.options().sender().lease().orElse(null);
    if (lease != null && now >= lease.deadline()) {
      return Optional.of(new Standing.Lapsed(lease.describeLapse()));
    }
    Guard.Orphan orphan = entrusted.get(goal.id());
    Standing silence = null;
    for (Guard guard : orphan == null ? List.<Guard>of() : setup.guards()) {
      Standing standing = guard.standing(requireNonNull(orphan));
      if (standing instanceof Standing.Lapsed) {
        return Optional.of(standing);
      }
      if (standing instanceof Standing.Refused refused && goal.wasSent()) {
        return Optional.of(new Standing.Lapsed(refused.why()));
      }
      silence = standing instanceof Standing.Silent ? standing : silence;
    }
    return Optional.ofNullable(silence);
  }

  /**
   * A guard's cancel can be noticed before the expired lease that caused it. This puts the real
   * cause in the result.
   */
  GoalResult<Message> blame(ChannelHandle<?, ?> goal, GoalResult<Message> result) {
    if (goal.stopProgress().isPresent()) {
      return result;
    }
    Standing suspicion =
        (entrusted.containsKey(goal.id()) ? suspicionOf(goal, scheduler.nanos()) : goal.suspicion)
            .orElse(null);
    GoalResult.Failed<Message> failure =
        result instanceof GoalResult.Failed<Message> failed ? failed : null;
    if (suspicion instanceof Standing.Lapsed lapsed) {
      return new GoalResult.Failed<>(
          FailureReason.SUPERVISION_LOST,
          lapsed.why(),
          failure == null ? Optional.empty() : failure.result());
    }
    return suspicion instanceof Standing.Silent silent
            && failure != null
            && failure.reason() == FailureReason.CANCELED
        ? new GoalResult.Failed<>(FailureReason.SUPERVISION_LOST, silent.why(), failure.result())
        : result;
  }

  void close() {
    synchronized (this) {
      own.clear();
    }
    stopMessages.close();
  }
}
