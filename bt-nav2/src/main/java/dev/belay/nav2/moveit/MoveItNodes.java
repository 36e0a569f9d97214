package dev.belay.nav2.moveit;

import java.util.List;
import dev.belay.core.NodeType;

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

/** The nodes for MoveIt. */
public final class MoveItNodes {
  public static final List<NodeType> TYPES =
      List.of(
          Move.type("MoveToJoints", "Has MoveIt move a group to joint values", JointTarget.FORM),
          Move.type("MoveToPose", "Has MoveIt move a link to a pose", PoseTarget.FORM),
          Plan.type("PlanToJoints", "Has MoveIt plan a move to joint values", JointTarget.FORM),
          Plan.type("PlanToPose", "Has MoveIt plan a move to a pose", PoseTarget.FORM),
          ExecutePlan.TYPE);

  private MoveItNodes() {}
}
