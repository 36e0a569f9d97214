package dev.belay.ros2.action.client;

import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Guard;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the channels of one context share: ids, the live goals, the guard and the observers. */
final class Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

  record Notice(ChannelHandle<?, ?> goal, GoalEvent event) {}

  /** Far more than can end while a status that lists one of them is on its way. */
  private static final int REMEMBERED = 1_024;

  private final ActionClients.Setup setup;
  private final List<GoalObserver> observers = new CopyOnWriteArrayList<>();
  private final Queue<Notice> untold = new ConcurrentLinkedQueue<>();
  private volatile boolean shuttingDown;

  // Guarded by this, which is taken inside a channel's lock and never the other way round.
  private final Set<ChannelHandle<?, ?>> live = new LinkedHashSet<>();
  private final Set<ChannelHandle<?, ?>> escalated = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<GoalId> recent = new LinkedHashSet<>();
  private CompletableFuture<Boolean> change = new CompletableFuture<>();

  Ledger(ActionClients.Setup setup) {
    this.setup = setup;
  }

  synchronized GoalId newId() {
    return GoalId.random(setup.random());
  }

  /** Whether a goal is one of this ledger's, live or lately ended. */
  synchronized boolean isOwn(GoalId id) {
    return recent.contains(id) || live.stream().anyMatch(goal -> goal.id().equals(id));
  }

  synchronized void remember(GoalId id) {
    if (recent.add(id) && recent.size() > REMEMBERED) {
      recent.remove(recent.iterator().next());
    }
  }

  void beginShutdown() {
    shuttingDown = true;
  }

  boolean isShuttingDown() {
    return shuttingDown;
  }

  /**
   * Counts a goal as live, unless it is already.
   *
   * @param strangers gives the goals on its inner actions that are no part of it
   */
  void add(ChannelHandle<?, ?> goal, Function<InnerActions, Set<GoalId>> strangers) {
    synchronized (this) {
      if (!live.add(goal)) {
        return;
      }
    }
    SendOptions options = goal.options();
    if (!options.stopGoal()) {
      InnerActions inner = options.innerActions();
      setup
          .guard()
          .watch(
              new Guard.Orphan(
                  goal.action(), goal.id(), options.stopTimeout(), inner, strangers.apply(inner)));
    }
    signalChange();
  }

  void remove(ChannelHandle<?, ?> goal) {
    synchronized (this) {
      if (!live.remove(goal)) {
        return;
      }
      remember(goal.id());
    }
    setup.guard().unwatch(goal.id());
    signalChange();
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
      } else if (notice.goal().options().stopGoal()
          && notice.goal().options().sender() != ActionChannel.PUSHER
          && notice.event() instanceof GoalEvent.Finished finished
          && finished.result() instanceof GoalResult.Failed<?> failed) {
        // Its node is gone, so nothing else would say that the robot was not made safe.
        setup
            .scheduler()
            .dispatch(() -> LOG.warn("stop {} failed: {}", notice.goal(), failed.message()));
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
    // The observers hear of an outcome before the hook does.
    tellObservers();
    if (outcome.isInDoubt() && escalated.add(goal)) {
      setup.scheduler().dispatch(() -> escalate(goal, outcome));
    } else if (!outcome.isInDoubt() && escalated.contains(goal)) {
      setup.scheduler().dispatch(() -> LOG.warn("{} has ended after all: {}", goal, outcome));
    }
  }

  private void escalate(ChannelHandle<?, ?> goal, HaltOutcome outcome) {
    LOG.warn("{} may still be running: {}", goal, outcome);
    if (goal.options().movesRobot()) {
      try {
        setup.escalation().accept(goal, outcome);
      } catch (RuntimeException e) {
        LOG.error("the escalation hook failed for {}", goal, e);
      }
    }
  }
}
