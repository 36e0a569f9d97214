package dev.belay.nav2.moveit;

import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.MoveItErrorCodes;
import dev.belay.msg.Constant;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.action.ErrorCodes;

/** Reads the {@code error_code} that each of MoveIt's answers has. */
final class Codes {
  static final String FIELD = "error_code.val";
  static final Output<String> PORT =
      Port.output(
          "moveit_error",
          String.class,
          "The name of MoveIt's error code, such as NO_IK_SOLUTION; empty if there is none");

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
    return ErrorCodes.describe(answer, interfaces)
        .orElse("error code 0 (MoveIt's code for success is 1)");
  }
}
