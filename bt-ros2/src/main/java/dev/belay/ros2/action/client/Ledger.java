package dev.belay.ros2.action.client;

import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.SendOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the channels of one context share: ids, the live goals, their supervisor and the observers.
 */
final class Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

  record Notice(ChannelHandle<?, ?> goal, GoalEvent event) {}

  /** Far more goals than can end while a status that lists one of them is on its way. */
  private static final int REMEMBERED = 1_024;

  final Supervisor supervisor;

  private final ActionClients.Setup setup;
  private final List<GoalObserver> observers = new CopyOnWriteArrayList<>();
  private final Queue<Notice> untold = new ConcurrentLinkedQueue<>();
  private volatile Predicate<SendOptions> admitted = any -> true;

  // Guarded by this, which is taken inside a channel's lock and never the other way round.
  private final Set<ChannelHandle<?, ?>> live = new LinkedHashSet<>();
  private final Set<ChannelHandle<?, ?>> escalated = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<GoalId> recent = new LinkedHashSet<>();
  private CompletableFuture<Boolean> change = new CompletableFuture<>();

  Ledger(ActionClients.Setup setup) {
    this.setup = setup;
    this.supervisor = new Supervisor(setup, this::signalChange);
  }

  synchronized GoalId newId() {
    return GoalId.random(setup.random());
  }

  /** Whether a goal is one of this ledger's, live or lately ended. */
  synchronized boolean isOwn(GoalId id) {
    return recent.contains(id) || live.stream().anyMatch(goal -> goal.id().equals(id));
  }

  private synchronized void remember(GoalId id) {
    if (recent.add(id) && recent.size() > REMEMBERED) {
      recent.remove(recent.iterator().next());
    }
  }

  /** From now on, a goal that is not spared fails when it is submitted. */
  void admitOnly(Predicate<SendOptions> spared) {
    admitted = spared;
  }

  boolean admits(SendOptions options) {
    return admitted.test(options);
  }

  /**
   * Counts a goal as live, in a new stage.
   *
   * @param strangers gives the goals on its inner actions that are no part of it
   */
  void add(ChannelHandle<?, ?> goal, Function<InnerActions, Set<GoalId>> strangers) {
    supervisor.live(goal, strangers);
    synchronized (this) {
      if (live.add(goal)) {
        signalChange();
      }
    }
  }

  /** The goal has ended, by proof or by inference, or is no longer followed. */
  void remove(ChannelHandle<?, ?> goal, boolean inferred) {
    supervisor.ended(goal, inferred);
    synchronized (this) {
      if (live.remove(goal)) {
        remember(goal.id());
        signalChange();
      }
    }
  }

  synchronized List<ChannelHandle<?, ?>> liveGoals() {
    return List.copyOf(live);
  }

  /** Completes when a goal comes, goes or is released. Only for waiting on: attach nothing. */
  synchronized CompletableFuture<?> nextChange() {
    if (change.isDone()) {
      change = new CompletableFuture<>();
    }
    return change;
  }

  private synchronized void signalChange() {
    change.complete(true);
  }

  void addObserver(GoalObserver observer) {
    observers.add(observer);
  }

  void removeObserver(GoalObserver observer) {
    observers.remove(observer);
  }

  /** Keeps events for {@link #tellObservers}, and has the escalation hook called if need be. */
  void note(List<Notice> notices) {
    if (!observers.isEmpty()) {
      untold.addAll(notices);
    }
    for (Notice notice : notices) {
      if (notice.event() instanceof GoalEvent.Outcome event) {
        noteOutcome(notice.goal(), event.outcome());
      } else if (notice.event() instanceof GoalEvent.Released) {
        signalChange();
      }
    }
  }

  /** Hands the events so far to the observers, on the callback thread. */
  synchronized void tellObservers() {
    List<Notice> batch = new ArrayList<>();
    for (Notice notice; (notice = untold.poll()) != null; ) {
      batch.add(notice);
    }
    if (!batch.isEmpty()) {
      setup.scheduler().dispatch(() -> batch.forEach(this::tell));
    }
  }

  private void tell(Notice notice) {
    for (GoalObserver observer : observers) {
      try {
        observer.onGoalEvent(notice.goal(), notice.event());
      } catch (RuntimeException e) {
        LOG.error("an observer of {} failed", notice.goal(), e);
      }
    }
  }

  private synchronized void noteOutcome(ChannelHandle<?, ?> goal, HaltOutcome outcome) {
    tellObservers();
    if (outcome.isInDoubt() && goal.followed.isSeeking()) {
      setup
          .scheduler()
          .dispatch(
              () ->
                  LOG.warn(
                      "the server of {} is not on the graph; the goal is cancelled if it appears",
                      goal));
    } else if (outcome.isInDoubt() && escalated.add(goal)) {
      setup.scheduler().dispatchUrgently(() -> escalate(goal, outcome));
      setup.scheduler().dispatch(() -> LOG.warn("{} may still be running: {}", goal, outcome));
    } else if (!outcome.isInDoubt() && escalated.contains(goal)) {
      setup.scheduler().dispatch(() -> LOG.warn("{} has ended after all: {}", goal, outcome));
    }
  }

  private void escalate(ChannelHandle<?, ?> goal, HaltOutcome outcome) {

    if (goal.options().movesRobot()) {
      try {
        setup.escalation().accept(goal, outcome);
      } catch (RuntimeException e) {
        LOG.error("the escalation hook failed for {}", goal, e);
      }
    }
  }
}
