package dev.belay.sim.robot;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.time.Scheduler;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Remembers the goals that the servers saw, and tells the listeners. Guarded by the world's lock.
 */
final class Journal {
  private static final int MOST_GOALS = 1_000;

  private final Scheduler scheduler;
  private final Map<GoalId, SeenGoal> goals = new LinkedHashMap<>();
  final List<RobotListener> listeners = new CopyOnWriteArrayList<>();

  Journal(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  List<SeenGoal> goals() {
    return List.copyOf(goals.values());
  }

  void accepted(String action, GoalId id, Object goal) {
    OptionalLong notYet = OptionalLong.empty();
    var seen =
        new SeenGoal(action, id, goal, GoalState.EXECUTING, scheduler.nanos(), notYet, notYet, "");
    goals.put(id, seen);
    if (goals.size() > MOST_GOALS) {
      goals.values().stream()
          .filter(old -> old.state().isTerminal())
          .findFirst()
          .ifPresent(old -> goals.remove(old.id()));
    }
    tell(listener -> listener.onGoal(seen));
  }

  void canceling(GoalId id) {
    SeenGoal live = goals.get(id);
    if (live != null && live.state() == GoalState.EXECUTING) {
      SeenGoal seen = live.canceling(scheduler.nanos());
      goals.put(id, seen);
      tell(listener -> listener.onCancel(seen));
    }
  }

  void ended(GoalId id, GoalState state, String reason) {
    SeenGoal live = goals.get(id);
    if (live != null) {
      SeenGoal seen = live.ended(state, reason, scheduler.nanos());
      goals.put(id, seen);
      tell(listener -> listener.onEnd(seen));
    }
  }

  void tell(Consumer<RobotListener> news) {
    for (RobotListener listener : listeners) {
      scheduler.dispatch(() -> news.accept(listener));
    }
  }
}
