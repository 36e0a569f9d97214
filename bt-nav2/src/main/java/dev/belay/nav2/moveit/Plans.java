package dev.belay.nav2.moveit;

import java.util.List;

import dev.belay.core.Input;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.nav2.support.Fields;
import dev.belay.nav2.support.Joints;
import java.time.Duration;
import dev.belay.interfaces.moveit_msgs.Constraints;
import dev.belay.interfaces.moveit_msgs.JointConstraint;
import dev.belay.interfaces.moveit_msgs.PositionConstraint;
import dev.belay.interfaces.moveit_msgs.OrientationConstraint;
import dev.belay.interfaces.moveit_msgs.BoundingVolume;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.interfaces.moveit_msgs.MoveItErrorCodes;
import dev.belay.interfaces.shape_msgs.SolidPrimitive;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.interfaces.sensor_msgs.MultiDOFJointState;
import dev.belay.interfaces.trajectory_msgs.MultiDOFJointTrajectory;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.std_msgs.Header;

/** What the nodes need to know of a plan. */
final class Plans {
  /** Stands for no plan, and is never executed. */
  static final RobotTrajectory NONE = RobotTrajectory.builder().build();

  /** To MoveIt, a state that changes nothing is the robot's state now. */
  static final RobotState NOW = RobotState.builder().isDiff(true).build();

  static final Output<RobotTrajectory> OUTPUT =
      Port.output("plan", RobotTrajectory.class, "The plan, for ExecutePlan; empty after a failure");

  private Plans() {}

  /** Returns the plan, or throws an {@link IllegalArgumentException} that names the port. */
  static RobotTrajectory checked(Port<?> port, RobotTrajectory plan) {
    // A group may consist of a mobile base alone.
    if (!plan.jointTrajectory().jointNames().isEmpty() || plan.multiDofJointTrajectory().points().isEmpty()) {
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
          JointState.builder().name(joints.jointNames()).position(last(joints.points()).positions()).build());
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
