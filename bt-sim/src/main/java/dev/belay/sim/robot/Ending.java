package dev.belay.sim.robot;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.GoalState;
import java.util.function.UnaryOperator;

/**
 * How a goal ends. The code and the reason go into the result only in layouts that have fields for
 * them.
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
    result = withIfItFits(result, "error_code", code);
    result = withIfItFits(result, "error_msg", reason);
    result = withIfItFits(result, "error_string", reason);
    return withIfItFits(result, "success", isSuccess());
  }

  private static Message withIfItFits(Message result, String field, Object value) {
    return result.layout().has(field) ? result.with(field, value) : result;
  }
}
