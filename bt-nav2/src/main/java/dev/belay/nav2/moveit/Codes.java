package dev.belay.nav2.moveit;

import dev.belay.msg.Message;
import dev.belay.ros2.action.ErrorCodes;
import dev.belay.msg.Constant;
import dev.belay.msg.Interfaces;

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

/** Reads the {@code error_code} that each of MoveIt's answers has. */
final class Codes {
  static final String FIELD = "error_code.val";
  static final Output<String> PORT =
      Port.output("moveit_error", String.class, "The name of MoveIt's error code, such as NO_IK_SOLUTION; empty if there is none");

  private Codes() {}

  /** The code's name, or its number if it has none. Empty for a success, which is 1 and not 0. */
  static String nameIn(Message answer) {
    int code = answer.getInt(FIELD);
    return code == MoveItErrorCodes.SUCCESS
        ? ""
        : answer.getMessage("error_code").layout().constants().stream()
            .filter(constant -> constant.value().equals(code))
            .map(Constant::name)
            .findFirst()
            .orElse(String.valueOf(code));
  }

  /** Puts the code of an answer that is no success into words. */
  static String describe(Message answer, Interfaces interfaces) {
    return ErrorCodes.describe(answer, interfaces).orElse("no error code, where success is 1");
  }
}
