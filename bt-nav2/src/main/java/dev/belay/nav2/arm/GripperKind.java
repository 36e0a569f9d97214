package dev.belay.nav2.arm;

import dev.belay.core.NodeConfigException;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.control_msgs.ParallelGripperCommand;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.nav2.support.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The two actions that grippers have. */
enum GripperKind {
  /** Up to Jazzy. An effort of 0 is sent as it is. */
  CLASSIC(GripperCommand.TYPE.name(), "position") {
    @Override
    Message goal(Message blank, String joint, double position, double effort) {
      return blank.with("command.position", position).with("command.max_effort", effort);
    }
  },
  /** From Jazzy on. With no effort in the goal, the controller uses its own. */
  PARALLEL(ParallelGripperCommand.TYPE.name(), "state.position") {
    @Override
    Message goal(Message blank, String joint, double position, double effort) {
      if (effort < 0) {
        throw new IllegalArgumentException("max_effort must be 0 or above, not " + effort);
      }
      return blank
          .with("command.name", joint.isEmpty() ? List.of() : List.of(joint))
          .with("command.position", List.of(position))
          .with("command.effort", effort == 0 ? List.of() : List.of(effort));
    }
  };

  private final String type;
  private final String reached;

  GripperKind(String type, String reached) {
    this.type = type;
    this.reached = reached;
  }

  /** The kind that a goal or a result belongs to. */
  static GripperKind of(MessageLayout part) {
    return part.name().startsWith(PARALLEL.type) ? PARALLEL : CLASSIC;
  }

  /**
   * The gripper actions that the layouts in use have. An older {@code control_msgs} lacks the
   * parallel one.
   */
  static List<ActionType<Message, Message, Message>> typesIn(Interfaces interfaces) {
    try {
      List<String> known = interfaces.types("control_msgs");
      List<GripperKind> kinds =
          Stream.of(values()).filter(kind -> known.contains(kind.type)).toList();
      kinds.forEach(kind -> kind.check(interfaces.action(kind.type)));
      return (kinds.isEmpty() ? List.of(CLASSIC) : kinds)
          .stream().map(kind -> ActionType.dynamic(kind.type)).toList();
    } catch (IllegalArgumentException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  private void check(ActionLayout layout) {
    goal(layout.goal().defaults(), "joint", 0.5, 0.5);
    Fields.require(layout.result(), reached, "stalled", "reached_goal");
  }

  abstract Message goal(Message blank, String joint, double position, double effort);

  /** Empty if the result has no position, which can happen for a cancelled goal. */
  Optional<Double> position(Message result) {
    return result.get(reached) instanceof List<?> each
        ? each.stream().findFirst().map(Double.class::cast)
        : Optional.of(result.getDouble(reached));
  }
}
