package dev.belay.sim.robot;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.GoalState;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How a goal ends. The code and the reason go into the result only in layouts that have room.
 *
 * @param fill sets the result's other fields
 */
record Ending(GoalState state, int code, String reason, UnaryOperator<Message> fill) {
  static final Ending SUCCEEDED = succeeded(UnaryOperator.identity());
  static final Ending CANCELED = new Ending(GoalState.CANCELED, 0, "", UnaryOperator.identity());

  static Ending succeeded(UnaryOperator<Message> fill) {
    return new Ending(GoalState.SUCCEEDED, 0, "", fill);
  }

  static Ending aborted(int code, String reason) {
    return new Ending(GoalState.ABORTED, code, reason, UnaryOperator.identity());
  }

  boolean isSuccess() {
    return state == GoalState.SUCCEEDED;
  }

  Message result(MessageLayout layout) {
    Message result = fill.apply(layout.defaults());
    var common =
        Map.of(
            "error_code",
            code,
            "error_msg",
            reason,
            "error_string",
            reason,
            "success",
            isSuccess());
    for (var field : common.entrySet()) {
      if (layout.has(field.getKey())) {
        result = result.with(field.getKey(), field.getValue());
      }
    }
    return result;
  }
}
