package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.lifecycle.Lifecycles;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The action clients of one node, one for each name, and all their goals. Thread-safe. */
public final class ActionClients {
  private static final Logger LOG = LoggerFactory.getLogger(ActionClients.class);

  private static final int MOST_ACTIONS = 1_024;

  /**
   * What the clients work with.
   *
   * @param random the source of goal ids
   * @param stopTimeout the default time that a goal may take to stop
   * @param lease how long a goal with no tree may run while the process does not
   * @param hasOwnSender whether a goal of another process is known not to be an inner goal
   * @param escalation is told, once, of a goal that moves the robot and is in doubt
   */
  public record Setup(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      Remapping remapping,
      Lifecycles lifecycles,
      RandomGenerator random,
      Supplier<Duration> stopTimeout,
      Supplier<Duration> lease,
      List<Guard> guards,
      LeftoverStore leftovers,
      Predicate<GoalId> hasOwnSender,
      BiConsumer<GoalHandle<?, ?>, HaltOutcome> escalation) {
    /** For goals that are only cancelled here, and that are not reported to any guard or hook. */
    public static Setup forCancelling(
        Transport transport,
        Interfaces interfaces,
        Scheduler scheduler,
        LeftoverStore leftovers,
        Predicate<GoalId> hasOwnSender) {
      return new Setup(
          transport,
          interfaces,
          scheduler,
          Remapping.NONE,
          new Lifecycles(transport, interfaces, scheduler),
          new SplittableRandom(),
          () -> SendOptions.DEFAULT_TIMEOUT,
          () -> SendOptions.DEFAULT_TIMEOUT,
          List.of(),
          leftovers,
          hasOwnSender,
          (goal, outcome) -> {});
    }
  }

  private record Opened(ActionChannel channel, ActionLayout layout) {}

  private final Setup setup;
  private final Ledger ledger;
  private final InnerWatch innerGoals;
  private final Orphans orphans;
  private final Map<String, Opened> opened = new LinkedHashMap<>();

  /** Starts with no client. */
  public ActionClients(Setup setup) {
    this.setup = setup;
    this.ledger = new Ledger(setup);
    this.innerGoals = new InnerWatch(setup, ledger);
    this.orphans = new Orphans(setup, ledger, innerGoals);
  }

  /** The goals that other processes left. */
  public Orphans orphans() {
    return orphans;
  }

  /** Stops the goals whose lease has expired, without waiting for the timers' thread. */
  public void enforceLeases() {
    ledger.supervisor.review();
  }

  /**
   * The shared client of an action, which starts to look for its server.
   *
   * @param name fully qualified
   * @throws IllegalArgumentException if the type is unknown, or the name is in use with another
   * @throws TransportException if the transport cannot carry the type, or past 1,024 names
   */
  public <G, F, R> ChannelClient<G, F, R> client(ActionType<G, F, R> type, String name) {
    Opened action = open(name, setup.interfaces().action(type.name()));
    var client = new ChannelClient<>(action.channel(), type, action.layout(), setup);
    innerGoals.listen(client.defaults().innerActions());
    return client;
  }

  private synchronized Opened open(String name, ActionLayout layout) {
    Opened action = opened.get(name);
    if (action == null) {
      if (opened.size() >= MOST_ACTIONS) {
        throw new TransportException("a node can use at most " + MOST_ACTIONS + " action names");
      }
      setup.guards().forEach(guard -> guard.prepare(name));
      action = new Opened(new ActionChannel(name, layout, setup, ledger, innerGoals), layout);
      opened.put(name, action);
    } else if (!action.layout().name().equals(layout.name())) {
      throw new IllegalArgumentException(
          "the action "
              + name
              + " is already used as "
              + action.layout().name()
              + ", not "
              + layout.name());
    }
    return action;
  }

  /**
   * The type that an action is used with here, or else the one that a server on the graph has. It
   * opens no endpoint, since DDS allows a process only one type for each name.
   */
  public Optional<String> typeOf(String name) {
    synchronized (this) {
      Opened action = opened.get(name);
      if (action != null) {
        return Optional.of(action.layout().name());
      }
      setup.guards().forEach(guard -> guard.prepare(name));
    }
    // Of a server's endpoints, every transport shows the publishers.
    String feedback = name + ActionProtocol.FEEDBACK;
    return setup.transport().graph().announcements().stream()
        .filter(end -> end.role() == Announcement.Role.PUBLISHER && end.name().equals(feedback))
        .map(end -> end.type().replaceFirst("_FeedbackMessage$", ""))
        .findFirst();
  }

  private synchronized List<ActionChannel> channels() {
    return Stream.concat(opened.values().stream().map(Opened::channel), orphans.channels().stream())
        .toList();
  }

  /** The goals whose end is not proved, oldest first. */
  public List<GoalHandle<?, ?>> liveGoals() {
    return List.copyOf(ledger.liveGoals());
  }

  /** Starts telling an observer of every goal's events. */
  public void addObserver(GoalObserver observer) {
    ledger.addObserver(observer);
  }

  /** Stops telling an observer, also of events that are waiting to be told. */
  public void removeObserver(GoalObserver observer) {
    ledger.removeObserver(observer);
  }

  /** Cancels every goal but those that are spared, and fails any that is submitted later. */
  public void stopAllBut(Predicate<SendOptions> spared) {
    ledger.admitOnly(spared);
    // Takes each channel's lock once, so that a goal that is being submitted is in the list below.
    channels().forEach(ActionChannel::catchUp);
    for (ChannelHandle<?, ?> goal : ledger.liveGoals()) {
      if (!spared.test(goal.options())) {
        goal.channel.stop(goal, "the process is shutting down");
      }
    }
  }

  /**
   * Waits for the goals that are stopping, and the stop goals, to end: each for what is left of its
   * {@code stopTimeout}. An interrupt does not cut this short, and is kept.
   *
   * @return those of the chosen goals that did not end
   */
  public List<GoalHandle<?, ?>> awaitStops(Predicate<GoalHandle<?, ?>> chosen) {
    return List.copyOf(awaitStops(chosen, () -> LONG_AGO));
  }

  private List<ChannelHandle<?, ?>> awaitStops(
      Predicate<GoalHandle<?, ?>> chosen, LongSupplier notBefore) {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        CompletableFuture<?> change = ledger.nextChange();
        long now = setup.scheduler().nanos();
        long deadline =
            unended().filter(chosen).mapToLong(goal -> goal.followed.dueToEnd()).max().orElse(now);
        deadline = Math.max(deadline, notBefore.getAsLong());
        if (deadline <= now) {
          channels().forEach(ActionChannel::catchUp);
          return unended().filter(chosen).toList();
        }
        setup.scheduler().await(change, deadline);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Stream<ChannelHandle<?, ?>> unended() {
    return ledger.liveGoals().stream()
        .filter(
            goal ->
                goal.isStopping() || (goal.options().stopGoal() && goal.stopProgress().isEmpty()));
  }

  /**
   * Cancels every goal, waits for them as {@link #awaitStops} does, and closes the clients. A stop
   * goal that is still running then is cancelled too. After a goal with inner actions was stopped
   * or aborted, it watches those actions for the rest of that goal's {@code stopTimeout}.
   *
   * @return the goals that are left in doubt
   */
  public List<GoalHandle<?, ?>> shutDown() {
    stopAllBut(SendOptions::stopGoal);
    awaitStops(goal -> true);
    if (innerGoals.worthWatchingUntil() > setup.scheduler().nanos()) {
      LOG.info("before closing, watching for goals that a stopped server may still have sent");
    }
    for (ChannelHandle<?, ?> goal :
        awaitStops(
            any -> true,
            () ->
                Math.max(
                    innerGoals.worthWatchingUntil(), ledger.supervisor.stopMessages.busyUntil()))) {
      goal.channel.stop(goal, "it did not end within stop_timeout of being sent");
    }
    close();
    return liveGoals().stream().filter(GoalHandle::isInDoubt).toList();
  }

  /** Closes the clients without waiting. A goal that is still open is in doubt at once. */
  public void close() {
    innerGoals.close();
    channels().forEach(ActionChannel::close);
    ledger.supervisor.close();
  }
}
