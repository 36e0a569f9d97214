package dev.belay.nav2.moveit;

import java.util.function.Function;
import java.util.List;
import java.util.function.Consumer;
import dev.belay.core.NodeConfig;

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

/** Where a move is to end. */
sealed interface Target permits JointTarget, PoseTarget {
  /**
   * One way to give a target in XML.
   *
   * @param atLoad checks the ports in a node's constructor
   * @param read throws an {@link IllegalArgumentException} for values that make no sense
   */
  record Form(List<Port<?>> ports, Consumer<NodeConfig> atLoad, Function<NodeConfig, Target> read) {}

  /** As MoveIt's planners take it. */
  Constraints constraints();
}
