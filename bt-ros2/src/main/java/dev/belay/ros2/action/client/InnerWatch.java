package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.protocol.Adoption;
import dev.belay.ros2.action.protocol.GoalTracker;
import dev.belay.ros2.action.protocol.StatusBoard;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches the actions that servers send goals of their own to, for each {@link Family} of one
 * context. The families are reviewed on the timers' thread, with no channel's lock held.
 */
final class InnerWatch {
  private static final Logger LOG = LoggerFactory.getLogger(InnerWatch.class);

  /** Whether another goal has taken over what runs on a family's inner actions. */
  enum Rival {
    NONE,
    /** A goal of this context has been sent, and is not answered yet. */
    SENT,
    ACCEPTED
  }

  private final ActionClients.Setup setup;
  private final Ledger outerLedger;

  /** Keeps inner goals from the observers and the guard, which see only the outer goal. */
  private final Ledger innerLedger;

  private final Map<String, Optional<ActionChannel>> channels = new ConcurrentHashMap<>();
  private final List<Family> families = new CopyOnWriteArrayList<>();
  private final Soon nextReview;

  // Only reviews use these.
  private final Map<GoalId, ChannelHandle<?, ?>> cancelled = new HashMap<>();
  private Scheduler.@Nullable Timer timer;

  InnerWatch(ActionClients.Setup setup, Ledger outerLedger) {
    this.setup = setup;
    this.outerLedger = outerLedger;
    this.nextReview = new Soon(setup.scheduler(), this::review);
    this.innerLedger =
        new Ledger(
            ActionClients.Setup.forCancelling(
                setup.transport(),
                setup.interfaces(),
                setup.scheduler(),
                LeftoverStore.NONE,
                id -> false));
  }

  /** Finds the servers ahead of need. Call it with no channel's lock held. */
  void prepare(InnerActions actions) {
    actions.all().forEach(name -> channels.computeIfAbsent(name, this::open));
  }

  /** As {@link #prepare}, and follows what their status says. */
  void listen(InnerActions actions) {
    prepare(actions);
    for (ActionChannel channel : channels(actions.all())) {
      try {
        channel.hearStatus();
      } catch (TransportException e) {
        warnOfBlindness(channel.name(), e);
      }
    }
  }

  private Optional<ActionChannel> open(String name) {
    try {
      return Optional.of(new ActionChannel(name, null, setup, innerLedger, this));
    } catch (TransportException e) {
      warnOfBlindness(name, e);
      return Optional.empty();
    }
  }

  private static void warnOfBlindness(String action, TransportException cause) {
    LOG.warn(
        "cannot follow the goals that other servers send to {}: {}", action, cause.getMessage());
  }

  List<ActionChannel> channels(List<String> names) {
    return names.stream()
        .flatMap(name -> channels.getOrDefault(name, Optional.empty()).stream())
        .toList();
  }

  void add(Family family) {
    families.add(family);
    reviewSoon();
  }

  /** The goals that run on these actions now, and are part of no goal of this context. */
  Set<GoalId> strangers(InnerActions actions) {
    return channels(actions.actions()).stream()
        .flatMap(channel -> channel.listedGoals().stream())
        .filter(goal -> families.stream().noneMatch(family -> family.includes(goal)))
        .map(StatusBoard.Listed::id)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** See {@link Family#worthWatchingUntil}. */
  long worthWatchingUntil() {
    return families.stream().mapToLong(Family::worthWatchingUntil).max().orElse(LONG_AGO);
  }

  /** Something has happened on a channel. Takes no lock. */
  void reviewSoon() {
    if (!families.isEmpty()) {
      nextReview.request();
    }
  }

  private void review() {

    long next = NEVER;
    for (Family family : families) {
      next = Math.min(next, family.review(setup.scheduler().nanos()));
    }
    families.removeIf(Family::isOver);
    if (timer != null) {
      timer.cancel();
    }
    cancelled.values().removeIf(InnerWatch::isPast);
    if (!families.isEmpty() && next != NEVER) {
      timer = setup.scheduler().at(next, this::reviewSoon);
    }
  }

  private static boolean isPast(ChannelHandle<?, ?> inner) {
    return !inner.isLive()
        && inner.channel.listedGoals().stream().noneMatch(goal -> goal.id().equals(inner.id()));
  }

  /** Whether a goal has a known sender, and so is not a server's inner goal. */
  boolean hasOwnSender(GoalId id) {
    return outerLedger.isOwn(id) || setup.hasOwnSender().test(id);
  }

  /** Gives up the family of a goal that is no longer followed. */
  void forget(ChannelHandle<?, ?> outer) {
    families.removeIf(family -> family.outer.equals(outer));
  }

  Rival rivalOf(Family family) {
    ChannelHandle<?, ?> outer = family.outer;
    Rival rival = Rival.NONE;
    for (ChannelHandle<?, ?> own : outerLedger.liveGoals()) {
      if (!own.equals(outer)
          && own.wasSent()
          && own.stopProgress().isEmpty()
          && own.options().innerActions().overlaps(family.actions())
          && own.mayBeRunning()) {
        if (own.wasAccepted()) {
          return Rival.ACCEPTED;
        }
        rival = Rival.SENT;
      }
    }
    boolean stranger =
        Stream.concat(Stream.of(outer.channel), channels(family.actions().siblings()).stream())
            .flatMap(channel -> channel.ask(GoalTracker::listedOnLiveServers).stream())
            .anyMatch(goal -> !outerLedger.isOwn(goal.id()));
    return stranger ? Rival.ACCEPTED : rival;
  }

  /** The families that take over the inner goals of this family, whose outer goal they replaced. */
  List<Family> heirsOf(Family family) {
    return families.stream()
        .filter(other -> other != family && other.actions().overlaps(family.actions()))
        .toList();
  }

  /** Cancels an inner goal, unless another family has already. */
  ChannelHandle<?, ?> cancel(
      ActionChannel channel, StatusBoard.Listed goal, ChannelHandle<?, ?> outer) {
    ChannelHandle<?, ?> inner = cancelled.get(goal.id());
    if (inner == null) {
      inner =
          channel.adopt(
              goal.id(),
              outer.options().onBehalfOf(() -> "the server of " + outer.action(), false),
              new Adoption(
                  "it is part of " + outer, outer.options().stopTimeout(), Duration.ZERO, false));
      cancelled.put(goal.id(), inner);
      if (goal.state() != GoalState.CANCELING) {
        var unused = inner.firstHaltOutcome().thenAccept(outcome -> tell(outer, channel, outcome));
      }
    }
    return inner;
  }

  private void tell(ChannelHandle<?, ?> outer, ActionChannel channel, HaltOutcome outcome) {
    if (outcome != HaltOutcome.FINISHED_FIRST) {
      setup
          .scheduler()
          .dispatch(
              () ->
                  LOG.info(
                      "{} left a goal on {}, and Belay cancelled it: {}",
                      outer,
                      channel.name(),
                      outcome));
    }
  }

  void close() {
    families.clear();
    channels.values().forEach(channel -> channel.ifPresent(ActionChannel::close));
  }
}
