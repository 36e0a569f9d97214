package dev.belay.mission.navigator;

import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import java.util.List;

/**
 * How a goal ends, in the fields that its distribution has.
 *
 * @param statuses what became of each pose; from Kilted on
 */
record Outcome(GoalState state, int code, String message, List<WaypointStatus> statuses) {
  /** With no error code, as when another goal takes its place. */
  static Outcome plain(GoalState state, String message) {
    return new Outcome(state, 0, message, List.of());
  }

  /** The value of one of a result's constants, or 0 in a distribution that lacks it. */
  static int codeNamed(String name, MessageLayout result) {
    return ((Number) result.constant(name).orElse(0)).intValue();
  }

  /** Sets a field, if this distribution has it. */
  static Message withAny(Message message, String field, Object value) {
    return message.layout().has(field) ? message.with(field, value) : message;
  }

  void end(ServerGoal<Message, Message, Message> goal, MessageLayout layout) {
    Message result = withAny(layout.defaults(), "error_code", code);
    // A ROS string cannot hold a NUL.
    result = withAny(result, "error_msg", message.replace("\0", "\\u0000"));
    result = withAny(result, "waypoint_statuses", statuses);
    switch (state) {
      case SUCCEEDED -> goal.succeed(result);
      case CANCELED -> goal.canceled(result);
      default -> goal.abort(result);
    }
  }
}
