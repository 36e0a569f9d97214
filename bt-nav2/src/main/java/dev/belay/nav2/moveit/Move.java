package dev.belay.nav2.moveit;

import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.msg.Message;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.transport.Remapping;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans a move, and executes it once the plan is checked. */
final class Move extends Execution {
  private final Target.Form form;
  private final Planner planner;
  private RobotTrajectory plan = Plans.NONE;

  /**
   * Where the plan that was interrupted would have ended, if the ports may mean another place by
   * now.
   */
  private @Nullable JointState pinned;

  private Move(NodeConfig config, Target.Form form) {
    super(config);
    this.form = form;
    this.planner =
        new Planner(
            this,
            form,
            () -> ros().resolve(Remapping.Kind.SERVICE, beside(Planner.SERVICE)),
            this::wake);
  }

  static NodeType type(String id, String description, Target.Form form) {
    return type(id, description, config -> new Move(config, form), PlanRequests.ports(form));
  }

  @Override
  protected void beforeGoal(boolean resuming) {
    planner.reset();
    if (!resuming) {
      pinned = null;
    }
  }

  @Override
  protected boolean canBuildGoal() {
    GoalResult<RobotTrajectory> answer = planner.poll(this::target, () -> Plans.NOW).orElse(null);
    if (answer instanceof GoalResult.Succeeded<RobotTrajectory> success) {
      plan = success.result();
    } else if (answer instanceof GoalResult.Failed<RobotTrajectory> failed) {
      fail(failed.reason(), failed.message());
    }
    return answer instanceof GoalResult.Succeeded;
  }

  private Target target() {
    return pinned == null
        ? form.read().apply(config())
        : new JointTarget(pinned.name(), pinned.position(), JointTarget.USUAL_TOLERANCE);
  }

  @Override
  RobotTrajectory plan() {
    return plan;
  }

  @Override
  String earlierCode() {
    return planner.code();
  }

  /** A frame such as the tool's, or that of a camera on it, has moved with the arm. */
  @Override
  protected Remainder<ExecuteTrajectory.Goal> remainder(
      ExecuteTrajectory.Goal interrupted, Optional<Message> feedback) {
    if (target() instanceof PoseTarget target
        && !PoseAnchor.isFixed(config(), target.pose().header())) {
      RobotState end = Plans.end(interrupted.trajectory());
      if (!end.multiDofJointState().jointNames().isEmpty()) {
        return new Remainder.Unknown<>();
      }
      pinned = end.jointState();
    }
    return new Remainder.Again<>();
  }

  @Override
  protected void onReset() {
    super.onReset();
    planner.reset();
  }

  @Override
  protected void remember(Memory memory) {
    super.remember(memory);
    pinned = memory.keep("pinned", pinned, JointState.class);
  }
}
