package dev.belay.ros2.text;

import dev.belay.msg.FieldException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The forms with semicolons: Nav2's, and {@code x;y;yaw}. */
final class GeometryForms {
  private static final String POSE = "geometry_msgs/msg/Pose";
  private static final String POSE_STAMPED = "geometry_msgs/msg/PoseStamped";
  private static final String PLANAR = "x;y;yaw";
  private static final String SPATIAL = "x;y;z;qx;qy;qz;qw";
  private static final String STAMPED = "stamp_ns;frame;" + SPATIAL;

  /** Types that are written as all their fields, in order. */
  private static final Map<String, String> TUPLES =
      Map.of(
          "geometry_msgs/msg/Point", "x;y;z",
          "geometry_msgs/msg/Point32", "x;y;z",
          "geometry_msgs/msg/Vector3", "x;y;z",
          "geometry_msgs/msg/Quaternion", "x;y;z;w",
          "geometry_msgs/msg/Pose2D", "x;y;theta");

  /** Types that are a header and stamped poses, with the field that holds those. */
  private static final Map<String, String> ROUTES =
      Map.of("nav_msgs/msg/Path", "poses", "nav_msgs/msg/Goals", "goals");

  private GeometryForms() {}

  /** Whether a list of this type is written as its elements' parts, one after the other. */
  static boolean appliesTo(MessageLayout layout) {
    return TUPLES.containsKey(layout.name())
        || layout.name().equals(POSE)
        || layout.name().equals(POSE_STAMPED);
  }

  /** Empty if the type has no such form. */
  static Optional<Message> parse(MessageLayout layout, List<String> parts) {
    String name = layout.name();
    String posesField = ROUTES.get(name);
    if (posesField != null) {
      return Optional.of(route(layout, posesField, parts));
    }
    if (!appliesTo(layout)) {
      return Optional.empty();
    }
    if (parts.size() != width(layout, parts)) {
      throw wrongCount(layout, parts, "");
    }
    if (name.equals(POSE_STAMPED)) {
      return Optional.of(poseStamped(layout, parts));
    }
    return Optional.of(name.equals(POSE) ? pose(layout, parts) : tuple(layout, parts));
  }

  static List<Message> parseList(MessageLayout element, List<String> parts) {
    int width = width(element, parts);
    if (parts.size() % width != 0) {
      throw wrongCount(element, parts, ", once for each element");
    }
    if (element.name().equals(POSE) && !parts.isEmpty() && parts.size() % (3 * 7) == 0) {
      throw new FieldException(
          parts.size()
              + " values could be poses of "
              + PLANAR
              + " or of "
              + SPATIAL
              + "; write JSON");
    }
    List<Message> items = new ArrayList<>();
    for (int start = 0; start < parts.size(); start += width) {
      try {
        items.add(parse(element, parts.subList(start, start + width)).orElseThrow());
      } catch (FieldException e) {
        throw e.within(items.size());
      }
    }
    return items;
  }

  /**
   * How many parts one element has. Nine parts are one of Nav2's poses if the second is a frame.
   */
  private static int width(MessageLayout layout, List<String> parts) {
    return switch (layout.name()) {
      case POSE_STAMPED -> startsWithHeader(parts) ? 9 : 3;
      case POSE -> parts.size() % 7 == 0 ? 7 : 3;
      default -> layout.fields().size();
    };
  }

  private static boolean startsWithHeader(List<String> parts) {
    return parts.size() >= 2
        && parts.size() != 3
        && !parts.get(1).matches("(?i)[-+.\\d].*+|nan|inf");
  }

  private static FieldException wrongCount(
      MessageLayout layout, List<String> parts, String repeat) {
    String forms =
        TUPLES.getOrDefault(
            layout.name(), PLANAR + " or " + (layout.name().equals(POSE) ? SPATIAL : STAMPED));
    return new FieldException(
        "write a "
            + layout.name()
            + " as "
            + forms
            + repeat
            + "; these "
            + parts.size()
            + " values are neither that nor JSON");
  }

  private static Message tuple(MessageLayout layout, List<String> parts) {
    Message message = layout.defaults();
    for (int i = 0; i < parts.size(); i++) {
      String field = layout.fields().get(i).name();
      message = message.with(field, number(field, parts.get(i)));
    }
    return message;
  }

  private static Message pose(MessageLayout layout, List<String> parts) {
    if (parts.size() == 3) {
      double half = number("yaw", parts.get(2)) / 2;
      return layout
          .defaults()
          .with("position.x", number("x", parts.get(0)))
          .with("position.y", number("y", parts.get(1)))
          .with("orientation.z", Math.sin(half))
          .with("orientation.w", Math.cos(half));
    }
    return layout
        .defaults()
        .with("position", tuple(nested(layout, "position"), parts.subList(0, 3)))
        .with("orientation", tuple(nested(layout, "orientation"), parts.subList(3, 7)));
  }

  private static Message poseStamped(MessageLayout layout, List<String> parts) {
    int poseStart = parts.size() == 3 ? 0 : 2;
    return withHeader(layout, parts.subList(0, poseStart))
        .with("pose", pose(nested(layout, "pose"), parts.subList(poseStart, parts.size())));
  }

  private static Message route(MessageLayout layout, String field, List<String> parts) {
    int posesStart = startsWithHeader(parts) ? 2 : 0;
    List<String> rest = parts.subList(posesStart, parts.size());
    List<Message> poses = parseList(nested(layout, field + ".0"), rest);
    Message route = withHeader(layout, parts.subList(0, posesStart));
    if (posesStart > 0 && !startsWithHeader(rest)) {
      // Short poses have no header of their own, so they lie in the route's frame.
      poses = poses.stream().map(pose -> pose.with("header", route.get("header"))).toList();
    }
    return route.with(field, poses);
  }

  /** With {@code stamp_ns;frame} as its header, or in {@code map} if there are no parts. */
  private static Message withHeader(MessageLayout layout, List<String> parts) {
    if (parts.isEmpty()) {
      return layout.defaults().with("header.frame_id", "map");
    }
    try {
      Duration stamp = Duration.ofNanos((Long) Primitive.INT64.parse(parts.get(0)));
      return layout
          .defaults()
          .with("header.stamp", TimeForms.of(nested(layout, "header.stamp"), stamp))
          .with("header.frame_id", parts.get(1));
    } catch (FieldException e) {
      throw e.within("header");
    }
  }

  private static double number(String field, String text) {
    try {
      return (Double) Primitive.FLOAT64.parse(text);
    } catch (FieldException e) {
      throw e.within(field);
    }
  }

  private static MessageLayout nested(MessageLayout layout, String path) {
    return (MessageLayout) layout.typeOf(path);
  }
}
