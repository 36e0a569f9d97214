package dev.belay.ros2;

import dev.belay.core.Cleanup;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.Sender;
import dev.belay.ros2.action.client.Orphans;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The goals that wait for each other to stop. Each tree has a scope of its own, unless several
 * trees are given the same one as a service: then one mission's goals wait for the last mission's.
 */
public final class GoalScope {
  private final List<Cleanup> cleanups = new CopyOnWriteArrayList<>();

  /** A scope with no goals. */
  public GoalScope() {}

  /** The scope of a node's tree. */
  public static GoalScope of(NodeConfig config) {
    return config
        .options()
        .service(GoalScope.class)
        .orElseGet(() -> config.treeLocal(GoalScope.class, GoalScope::new));
  }

  /** The scope's goals that move the robot and are stopping, those in doubt included. */
  public List<GoalHandle<?, ?>> stoppingGoals(RosContext ros) {
    return ros.liveGoals().stream()
        .filter(goal -> goal.isStopping() && movesItsRobot(goal))
        .toList();
  }

  /** Whether the scope has a running goal that moves the robot, which a halt would cancel. */
  public boolean hasRunningGoal(RosContext ros) {
    return ros.liveGoals().stream()
        .anyMatch(
            goal ->
                goal.stopProgress().isEmpty() && !goal.options().stopGoal() && movesItsRobot(goal));
  }

  /**
   * The scope's cleanups that a node's work should wait for, as it does for a goal that is
   * stopping.
   */
  public List<Cleanup> cleanupsBefore(Node node) {
    return cleanups.isEmpty()
        ? List.of()
        : cleanups.stream().filter(cleanup -> cleanup.holds(node)).toList();
  }

  boolean isInCleanup(Node node) {
    return cleanups.stream().anyMatch(cleanup -> cleanup.includes(node));
  }

  void add(Cleanup cleanup) {
    cleanups.add(cleanup);
  }

  void remove(Cleanup cleanup) {
    cleanups.remove(cleanup);
  }

  private boolean movesItsRobot(GoalHandle<?, ?> goal) {
    Sender sender = goal.options().sender();
    // It is not known which tree sent a leftover, so it counts in every scope.
    return goal.options().movesRobot()
        && (sender == Orphans.EARLIER_RUN
            || (sender instanceof NodeSender node && node.scope() == this));
  }

  /** Says which of the goals is in doubt, if one is. */
  public static Optional<String> describeDoubt(List<GoalHandle<?, ?>> goals) {
    return goals.stream().filter(GoalHandle::isInDoubt).findFirst().map(GoalHandle::describeDoubt);
  }
}
