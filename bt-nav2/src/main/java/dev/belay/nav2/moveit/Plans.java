package dev.belay.nav2.moveit;

import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.interfaces.sensor_msgs.MultiDOFJointState;
import dev.belay.nav2.support.Joints;
import java.util.List;

/** What the nodes need to know of a plan. */
final class Plans {
  /** Stands for no plan, and is never executed. */
  static final RobotTrajectory NONE = RobotTrajectory.builder().build();

  /** To MoveIt, a state that changes nothing is the robot's state now. */
  static final RobotState NOW = RobotState.builder().isDiff(true).build();

  static final Output<RobotTrajectory> OUTPUT =
      Port.output(
          "plan", RobotTrajectory.class, "The plan, for ExecutePlan; empty after a failure");

  private Plans() {}

  /** Returns the plan, or throws an {@link IllegalArgumentException} that names the port. */
  static RobotTrajectory checked(Port<?> port, RobotTrajectory plan) {
    // A group may consist of a mobile base alone.
    if (!plan.jointTrajectory().jointNames().isEmpty()
        || plan.multiDofJointTrajectory().points().isEmpty()) {
      if (plan.jointTrajectory().points().isEmpty()) {
        throw new IllegalArgumentException(port + " is empty, as after a planning that failed");
      }
      Joints.trajectory(port, plan.jointTrajectory());
      if (plan.jointTrajectory().points().stream().anyMatch(point -> point.positions().isEmpty())) {
        throw new IllegalArgumentException(port + " has a point with no positions");
      }
    }
    return plan;
  }

  /** The robot's state now, with the joints of a checked plan at their ends. */
  static RobotState end(RobotTrajectory plan) {
    RobotState.Builder state = NOW.toBuilder();
    var joints = plan.jointTrajectory();
    if (!joints.jointNames().isEmpty()) {
      state.jointState(
          JointState.builder()
              .name(joints.jointNames())
              .position(last(joints.points()).positions())
              .build());
    }
    var bodies = plan.multiDofJointTrajectory();
    if (!bodies.points().isEmpty()) {
      state.multiDofJointState(
          MultiDOFJointState.builder()
              .header(bodies.header())
              .jointNames(bodies.jointNames())
              .transforms(last(bodies.points()).transforms())
              .build());
    }
    return state.build();
  }

  private static <T> T last(List<T> points) {
    return points.get(points.size() - 1);
  }
}
