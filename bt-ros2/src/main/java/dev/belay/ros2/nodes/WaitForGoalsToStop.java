package dev.belay.ros2.nodes;

import dev.belay.core.Cleanup;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * RUNNING while one of the tree's goals that move the robot is stopping, or a cleanup runs; FAILURE
 * if one is in doubt or fails, and otherwise SUCCESS. Put it before a step that needs a still robot
 * but sends no goal.
 *
 * <p>A reactive parent halts its old branch only after it has ticked the new one. So while a goal
 * runs, this node takes at least two ticks, unless it is a guard that is ticked in every tick.
 */
public final class WaitForGoalsToStop extends StatefulAction {
  /** The node's type, to register. */
  public static final NodeType TYPE =
      NodeType.action("WaitForGoalsToStop", WaitForGoalsToStop::new)
          .withPorts(ErrorPorts.ERROR, ErrorPorts.ERROR_MSG)
          .withDescription("Waits until no goal of the tree is stopping; fails if one is in doubt");

  private final RosContext ros;
  private final GoalScope scope;
  private final TickStreak streak;
  private final ErrorPorts errors;
  private final Set<Cleanup> awaited = new HashSet<>();

  private WaitForGoalsToStop(NodeConfig config) {
    super(config);
    ros = config.service(RosContext.class);
    scope = GoalScope.of(config);
    streak = new TickStreak(config);
    errors = new ErrorPorts(config);
    // The scope learns of a tree's cleanups only through the context.
    ros.closeAtShutdown(config.tree());
  }

  @Override
  public boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected Status onStart() {
    awaited.clear();
    if (!streak.goesOn() && scope.hasRunningGoal(ros)) {
      afterTick(this::wakeOnOutcomes);
      wake();
      return Status.RUNNING;
    }
    wakeOnOutcomes();
    return onRunning();
  }

  private void wakeOnOutcomes() {
    for (GoalHandle<?, ?> goal : scope.stoppingGoals(ros)) {
      // A goal that is already in doubt must not wake the tree, or a loop around this node would
      // tick without a pause.
      if (!goal.isInDoubt()) {
        var unused = goal.firstHaltOutcome().thenRun(this::wake);
      }
    }
  }

  @Override
  protected Status onRunning() {
    streak.goesOn();
    List<GoalHandle<?, ?>> stopping = scope.stoppingGoals(ros);
    Optional<String> doubt = GoalScope.describeDoubt(stopping);
    awaited.addAll(scope.cleanupsBefore(this));
    if (doubt.isEmpty()) {
      doubt =
          awaited.stream()
              .filter(cleanup -> cleanup.failure().isPresent())
              .findFirst()
              .map(Cleanup::toString);
    }
    if (doubt.isEmpty()
        && (!stopping.isEmpty() || awaited.stream().anyMatch(cleanup -> cleanup.holds(this)))) {
      return Status.RUNNING;
    }
    return doubt
        .map(why -> errors.fail(FailureReason.PREVIOUS_GOAL_ACTIVE, why))
        .orElseGet(errors::clear);
  }

  @Override
  protected void onHalted() {}

  @Override
  protected Status onResume() {
    return onStart();
  }
}
