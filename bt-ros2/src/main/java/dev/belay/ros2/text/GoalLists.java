package dev.belay.ros2.text;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.msg.ArrayType;
import dev.belay.msg.FieldType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.util.List;
import java.util.Optional;

/** Lets a list of stamped poses and a {@code nav_msgs/Goals} stand for each other. */
final class GoalLists {

  private GoalLists() {}

  static boolean appliesTo(FieldType type) {
    return type instanceof MessageLayout layout && layout.name().equals(Goals.TYPE.name());
  }

  /** Whether this is the list that such a message holds. */
  static boolean isList(FieldType type) {
    return type instanceof ArrayType array
        && array.element() instanceof MessageLayout element
        && element.name().equals(PoseStamped.TYPE.name());
  }

  /** The message with these poses, and the header of the first. */
  static Message of(MessageLayout layout, Object poses) {
    Message goals = layout.defaults().with("goals", poses);
    return goals.getMessages("goals").isEmpty()
        ? goals
        : goals.with("header", goals.get("goals.0.header"));
  }

  /** Empty if the value is no such message. A pose with no frame gets the message's header. */
  static Optional<List<PoseStamped>> posesOf(Object value) {
    Object typed =
        value instanceof Message message && appliesTo(message.layout())
            ? Goals.TYPE.fromMessage(message)
            : value;
    return typed instanceof Goals goals ? Optional.of(posesOf(goals)) : Optional.empty();
  }

  static List<PoseStamped> posesOf(Goals goals) {
    return goals.goals().stream()
        .map(
            goal ->
                goal.header().frameId().isEmpty()
                    ? new PoseStamped(goals.header(), goal.pose())
                    : goal)
        .toList();
  }
}
