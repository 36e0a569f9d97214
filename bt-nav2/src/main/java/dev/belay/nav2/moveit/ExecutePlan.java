package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import java.util.List;

/**
 * Executes a plan from the blackboard. A plan that was interrupted no longer starts where the arm
 * is.
 */
final class ExecutePlan extends Execution {
  private static final Input<RobotTrajectory> PLAN =
      Port.input("plan", RobotTrajectory.class, "A plan from PlanToJoints or PlanToPose");

  static final NodeType TYPE =
      type(
          "ExecutePlan", "Executes a plan with MoveIt", ExecutePlan::new, List.of(PLAN.required()));

  private ExecutePlan(NodeConfig config) {
    super(config);
  }

  @Override
  RobotTrajectory plan() {
    return Plans.checked(PLAN, read(PLAN));
  }
}
