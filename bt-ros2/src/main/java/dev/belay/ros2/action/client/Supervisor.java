package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Guard;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees to it that a context's goals run only while something watches them. It entrusts each to the
 * guards before it leaves, renews their leases, and stops a goal whose lease has lapsed.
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

  /**
   * If no beat has come by then, the process was frozen, and the guards have cancelled its goals.
   */
  private volatile long aliveUntil = NEVER;

  // Guarded by this, which is taken inside a channel's lock and never the other way round.
  private final Set<ChannelHandle<?, ?>> own = new LinkedHashSet<>();
  private final Set<ChannelHandle<?, ?>> adopted = new LinkedHashSet<>();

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
   * Why a goal that has a server must not leave yet, or null.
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
              leaseOf(goal),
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
      Guard.Standing standing = guard.standing(goal);
      Duration patience = goal.options().discoveryTimeout();
      if (standing instanceof Guard.Standing.Refused refused) {
        return Hold.refusal(FailureReason.UNSUPERVISED, refused.why());
      } else if (standing instanceof Guard.Standing.Silent silent) {
        return Hold.refusal(FailureReason.SUPERVISION_LOST, silent.why());
      } else if (standing instanceof Guard.Standing.Lapsed lapsed) {
        return Hold.refusal(FailureReason.SUPERVISION_LOST, lapsed.why());
      } else if (standing instanceof Guard.Standing.Pending pending && hold == null) {
        hold =
            new Hold(
                FailureReason.UNSUPERVISED,
                pending.why(),
                Collections.max(List.of(patience, pending.patience())));
      }
    }
    return hold;
  }

  /** The goal leaves now. */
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
      // It has turned up after it was thought to have ended.
      setup.leftovers().keep(entrust(goal, strangers));
    }
  }

  private synchronized boolean begin(ChannelHandle<?, ?> goal) {
    if (aliveUntil == NEVER) {
      scheduleBeat(scheduler.nanos(), leaseOf(goal), NEVER);
    }
    return own.add(goal);
  }

  /** The goal has ended, or is no longer followed. */
  void ended(ChannelHandle<?, ?> goal, boolean inferred) {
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

  private Duration leaseOf(ChannelHandle<?, ?> goal) {
    return goal.options().sender().lease().map(Lease::length).orElseGet(setup.lease());
  }

  private void scheduleBeat(long now, Duration lease, long latest) {
    long pause = Math.min(setup.lease().get().toNanos() / BEATS_IN_A_LEASE, SECOND);
    scheduler.at(Math.min(now + pause, latest), this::beat);
    aliveUntil = now + lease.toNanos();
  }

  private void beat() {
    // Read before the review, so that a freeze at any point is seen by this beat or by the next.
    long now = scheduler.nanos();
    Daemons.attempt(this::review);
    Duration lease = setup.lease().get();
    long firstDeadline = NEVER;
    for (ChannelHandle<?, ?> goal : ownGoals()) {
      lease = Collections.max(List.of(lease, leaseOf(goal)));
      long deadline = goal.options().sender().lease().map(Lease::deadline).orElse(NEVER);
      firstDeadline = deadline > now ? Math.min(firstDeadline, deadline) : firstDeadline;
    }
    Duration longest = lease;
    setup.guards().forEach(guard -> Daemons.attempt(() -> guard.renew(longest)));
    synchronized (this) {
      if (own.isEmpty()) {
        aliveUntil = NEVER;
      } else {
        scheduleBeat(now, lease, firstDeadline);
      }
    }
  }

  private synchronized List<ChannelHandle<?, ?>> ownGoals() {
    return List.copyOf(own);
  }

  /** Stops the goals whose lease has lapsed, and lets those go that need wait no more. */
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
          () -> Alarms.raise(LOG, "the lease has lapsed, so goals are cancelled: " + why));
    }
  }

  private Optional<String> lapseOf(ChannelHandle<?, ?> goal, long now) {
    if (now >= aliveUntil) {
      return Optional.of(
          "this process did not run for " + leaseOf(goal).toMillis() + " ms or more");
    }
    return goal.options()
        .sender()
        .lease()
        .filter(lease -> now >= lease.deadline())
        .map(Lease::describeLapse)
        .or(
            () ->
                standings(goal)
                    .flatMap(
                        s ->
                            s instanceof Guard.Standing.Lapsed lapsed
                                ? Stream.of(lapsed.why())
                                : Stream.empty())
                    .findFirst());
  }

  private Stream<Guard.Standing> standings(ChannelHandle<?, ?> goal) {
    return Stream.ofNullable(entrusted.get(goal.id()))
        .flatMap(orphan -> setup.guards().stream().map(guard -> guard.standing(orphan)));
  }

  /** A guard's cancel can be heard of before the lapse that caused it. This names the cause. */
  GoalResult<Message> blame(ChannelHandle<?, ?> goal, GoalResult<Message> result) {
    if (goal.stopProgress().isPresent() || !entrusted.containsKey(goal.id())) {
      return result;
    }
    Optional<String> lapse = lapseOf(goal, scheduler.nanos());
    Optional<Message> given =
        result instanceof GoalResult.Failed<Message> failed ? failed.result() : Optional.empty();
    if (lapse.isEmpty() && given.isPresent()) {
      lapse =
          standings(goal)
              .flatMap(
                  s ->
                      s instanceof Guard.Standing.Silent silent
                          ? Stream.of(silent.why())
                          : Stream.empty())
              .findFirst();
    }
    return lapse
        .<GoalResult<Message>>map(
            why -> new GoalResult.Failed<>(FailureReason.SUPERVISION_LOST, why, given))
        .orElse(result);
  }

  void close() {
    synchronized (this) {
      own.clear();
    }
    stopMessages.close();
  }
}
