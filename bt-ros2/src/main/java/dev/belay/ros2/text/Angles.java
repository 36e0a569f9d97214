package dev.belay.ros2.text;

import dev.belay.msg.FieldException;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import java.util.Locale;

/**
 * Reads angles as radians: {@code 90deg}, {@code 1.57rad} or a bare number. A bare number that is
 * too large for radians was likely meant as degrees, and gives a {@link FieldException}.
 */
public final class Angles {
  /** With room for 2π rounded up. */
  private static final double FULL_TURN = 6.3;

  /**
   * A robot may be asked for a few turns, but 30 is the smallest angle that is common in degrees.
   */
  private static final double LONGEST_SPIN = Math.nextDown(30.0);

  private Angles() {}

  /** How far to turn, from text or a number. */
  public static double spin(Object value) {
    return read(value, LONGEST_SPIN);
  }

  /** A heading, from text or a number. */
  public static double yaw(Object value) {
    return read(value, FULL_TURN);
  }

  /**
   * The radians for a field that is known to be an angle, and the unchanged value for any other
   * field. Some fields are in degrees, so a unit cannot be accepted in every field.
   */
  static Object inField(MessageLayout owner, String field, Object value) {
    return switch (owner.name() + "." + field) {
      case "geometry_msgs/msg/Pose2D.theta" -> yaw(value);
      case "nav2_msgs/action/Spin_Goal.target_yaw" -> spin(value);
      default -> value;
    };
  }

  private static double read(Object value, double mostIfBare) {
    String text = value instanceof String given ? given.strip().toLowerCase(Locale.ROOT) : "";
    for (String unit : new String[] {"deg", "°", "rad"}) {
      if (text.endsWith(unit)) {
        double number = number(text.substring(0, text.length() - unit.length()));
        return unit.equals("rad") ? number : Math.toRadians(number);
      }
    }
    double radians = number(value);
    if (Double.isFinite(radians) && Math.abs(radians) > mostIfBare) {
      String number = value.toString().strip();
      throw new FieldException(
          "a bare angle is in radians, and %s is more than %s; write %sdeg, or %srad if that is meant"
              .formatted(
                  number, mostIfBare == FULL_TURN ? "a full turn" : "four turns", number, number));
    }
    return radians;
  }

  private static double number(Object value) {
    return (Double) MessageText.convert(Primitive.FLOAT64, value);
  }
}
