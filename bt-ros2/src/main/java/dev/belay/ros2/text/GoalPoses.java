package dev.belay.ros2.text;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Field;
import dev.belay.msg.FieldException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.util.List;
import java.util.function.Predicate;

/** Checks the poses in a goal of any type, as Nav2's nodes check their own. */
public final class GoalPoses {
  private static final double LEAST_NORM = 1e-6;

  private GoalPoses() {}

  /**
   * Refuses a pose with NaN, an infinity, a zero quaternion or no frame. A goal may have a pose
   * that it does not use, such as a planner's start. So a pose that keeps its default is not
   * checked, unless it is the goal's first field or was given.
   *
   * @param isGiven whether the tree has a port for a path, or for a field below it
   * @throws FieldException that names the field
   */
  public static void check(Message goal, Predicate<String> isGiven) {
    String first = goal.layout().fields().stream().findFirst().map(Field::name).orElse("");
    checkFields(goal, "", path -> path.equals(first) || isGiven.test(path));
  }

  private static void checkFields(Message message, String prefix, Predicate<String> isUsed) {
    // A path's poses lie in the path's frame.
    boolean needsFrames = !message.layout().name().equals("nav_msgs/msg/Path");
    for (Field field : message.layout().fields()) {
      String path = prefix + field.name();
      Object value = message.get(field.name());
      if (value instanceof Message inner) {
        if (!inner.equals(field.defaultValue()) || (isStamped(inner) && isUsed.test(path))) {
          check(inner, path, true, isUsed);
        }
      } else if (field.type() instanceof ArrayType array
          && array.element() instanceof MessageLayout) {
        List<?> items = (List<?>) value;
        for (int i = 0; i < items.size(); i++) {
          check((Message) items.get(i), path + "." + i, needsFrames, isUsed);
        }
      }
    }
  }

  private static void check(
      Message message, String path, boolean needsFrame, Predicate<String> isUsed) {
    if (needsFrame && isStamped(message) && message.getString("header.frame_id").isBlank()) {
      throw new FieldException("has a pose with no frame; give one, such as map").within(path);
    }
    if (!message.layout().name().equals("geometry_msgs/msg/Pose")) {
      checkFields(message, path + ".", isUsed);
      return;
    }
    double norm = length(message.getMessage("orientation"));
    if (!Double.isFinite(norm + length(message.getMessage("position")))) {
      throw new FieldException("has a pose with NaN or an infinity in it").within(path);
    }
    if (norm < LEAST_NORM) {
      throw new FieldException("has a zero quaternion; for no rotation, write 0;0;0;1")
          .within(path);
    }
  }

  private static boolean isStamped(Message message) {
    return message.layout().name().equals("geometry_msgs/msg/PoseStamped");
  }

  private static double length(Message vector) {
    double length = 0;
    for (Field field : vector.layout().fields()) {
      length = Math.hypot(length, vector.getDouble(field.name()));
    }
    return length;
  }
}
