package dev.belay.ros2;

import dev.belay.core.NodeConfig;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.HaltOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The goals that wait for each other to stop. Each tree has a scope of its own, unless several
 * trees are given the same one as a service: then one mission's goals wait for the last mission's.
 */
public final class GoalScope {
  /** A scope with no goals. */
  public GoalScope() {}

  static GoalScope of(NodeConfig config) {
    return config
        .options()
        .service(GoalScope.class)
        .orElseGet(() -> config.treeLocal(GoalScope.class, GoalScope::new));
  }

  /** The scope's goals that move the robot and are stopping, those in doubt included. */
  List<GoalHandle<?, ?>> stoppingGoals(RosContext ros) {
    List<GoalHandle<?, ?>> stopping = new ArrayList<>();
    for (GoalHandle<?, ?> goal : ros.liveGoals()) {
      if (goal.isStopping() && movesItsRobot(goal)) {
        stopping.add(goal);
      }
    }
    return stopping;
  }

  /** Whether a halt could make one more of the scope's goals a stopping one. */
  boolean hasRunningGoal(RosContext ros) {
    return ros.liveGoals().stream()
        .anyMatch(
            goal -> goal.stop().isEmpty() && !goal.options().stopGoal() && movesItsRobot(goal));
  }

  private boolean movesItsRobot(GoalHandle<?, ?> goal) {
    return goal.options().movesRobot()
        && goal.options().sender() instanceof NodeSender sender
        && sender.scope() == this;
  }

  /** Says which of the goals is in doubt, if one is. */
  static Optional<String> describeDoubt(List<GoalHandle<?, ?>> goals) {
    for (GoalHandle<?, ?> goal : goals) {
      Optional<HaltOutcome> outcome = goal.haltOutcome().filter(HaltOutcome::isInDoubt);
      if (outcome.isPresent() && goal.isInDoubt()) {
        return Optional.of(goal + " may still be running: " + outcome.get());
      }
    }
    return Optional.empty();
  }
}
