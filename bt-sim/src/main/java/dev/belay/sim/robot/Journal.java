package dev.belay.sim.robot;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.time.Scheduler;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Remembers the goals that the servers saw, and tells the listeners. Guarded by the world's lock.
 */
final class Journal {
  private static final int MOST_GOALS = 1_000;

  private final Scheduler scheduler;
  private final Map<GoalId, SeenGoal> goals = new LinkedHashMap<>();
  final List<RobotListener> listeners = new CopyOnWriteArrayList<>();

  /** The goals that the robot's own servers sent. */
  private final Set<GoalId> inner = new HashSet<>();

  Journal(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  List<SeenGoal> goals() {
    return List.copyOf(goals.values());
  }

  boolean isInner(SeenGoal goal) {
    return inner.contains(goal.id());
  }

  void accepted(String action, GoalId id, Object goal, boolean isInner) {
    if (isInner) {
      inner.add(id);
    }
    OptionalLong notYet = OptionalLong.empty();
    var seen =
        new SeenGoal(action, id, goal, GoalState.EXECUTING, scheduler.nanos(), notYet, notYet, "");
    goals.put(id, seen);
    if (goals.size() > MOST_GOALS) {
      goals.values().stream()
          .filter(old -> old.state().isTerminal())
          .findFirst()
          .ifPresent(old -> goals.remove(old.id()));
      inner.retainAll(goals.keySet());
    }
    tell(seen, RobotListener::onGoal);
  }

  void canceling(GoalId id) {
    SeenGoal live = goals.get(id);
    if (live != null && live.state() == GoalState.EXECUTING) {
      SeenGoal seen = live.canceling(scheduler.nanos());
      goals.put(id, seen);
      tell(seen, RobotListener::onCancel);
    }
  }

  void ended(GoalId id, GoalState state, String reason) {
    SeenGoal live = goals.get(id);
    if (live != null) {
      SeenGoal seen = live.ended(state, reason, scheduler.nanos());
      goals.put(id, seen);
      tell(seen, RobotListener::onEnd);
    }
  }

  private void tell(SeenGoal goal, BiConsumer<RobotListener, SeenGoal> ifClients) {
    BiConsumer<RobotListener, SeenGoal> news =
        isInner(goal) ? RobotListener::onInnerGoal : ifClients;
    tell(listener -> news.accept(listener, goal));
  }

  void tell(Consumer<RobotListener> news) {
    for (RobotListener listener : listeners) {
      scheduler.dispatch(() -> news.accept(listener));
    }
  }
}
