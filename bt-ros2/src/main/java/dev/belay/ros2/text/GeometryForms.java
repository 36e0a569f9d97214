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
import java.util.function.Function;
import java.util.stream.IntStream;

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
  static Optional<Message> parse(MessageLayout layout, Parts parts) {
    String name = layout.name();
    if (GoalLists.appliesTo(layout) && startsWithHeader(parts) && parts.size() % 9 == 0) {
      return Optional.of(GoalLists.of(layout, parseList(nested(layout, "goals.0"), parts)));
    }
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

  static List<Message> parseList(MessageLayout element, Parts parts) {
    int width = width(element, parts);
    if (parts.size() % width != 0) {
      throw wrongCount(element, parts, ", once for each element");
    }
    if (parts.size() > width && !startsWithHeader(parts)) {
      requireOneReading(element, parts, width);
    }
    List<Message> items = new ArrayList<>();
    for (int start = 0; start < parts.size(); start += width) {
      try {
        items.add(parse(element, parts.slice(start, start + width)).orElseThrow());
      } catch (FieldException e) {
        throw e.within(items.size());
      }
    }
    return items;
  }

  /** Bare numbers can be grouped in several ways, and a wrong grouping gives other positions. */
  private static void requireOneReading(MessageLayout element, Parts parts, int width) {
    boolean isPose = !TUPLES.containsKey(element.name());
    String form = TUPLES.getOrDefault(element.name(), width == 7 ? SPATIAL : PLANAR);
    String reading =
        "%d values would be read as %d times %s"
            .formatted(parts.size(), parts.size() / width, form);
    String spatial = element.name().equals(POSE) ? SPATIAL : STAMPED;
    if (!parts.agreesWith(width)) {
      throw new FieldException(
          reading
              + ", but their spaces or line breaks group them otherwise; put those only between elements"
              + (isPose ? ", and write a pose with a quaternion as " + spatial : ""));
    }
    if (isPose
        && parts.size() % (3 * 7) == 0
        && !parts.isGroupedBy(width)
        && mayHaveQuaternions(parts)) {
      throw new FieldException(
          ("%d values could be poses of %s or of %s; put a space only between poses, and write one"
                  + " with a quaternion as %s, or write JSON")
              .formatted(parts.size(), PLANAR, SPATIAL, spatial));
    }
  }

  /** Whether most runs of seven end in four numbers from -1 to 1. */
  private static boolean mayHaveQuaternions(Parts parts) {
    long likely =
        IntStream.range(0, parts.size() / 7)
            .filter(pose -> IntStream.range(3, 7).allMatch(i -> isSmall(parts.get(7 * pose + i))))
            .count();
    return 2 * likely >= parts.size() / 7;
  }

  private static boolean isSmall(String text) {
    try {
      return Math.abs((Double) Primitive.FLOAT64.parse(text)) <= 1;
    } catch (FieldException angleWithAUnit) {
      return false;
    }
  }

  /**
   * How many parts one element has. Nine parts are one of Nav2's poses if the second is a frame.
   */
  private static int width(MessageLayout layout, Parts parts) {
    return switch (layout.name()) {
      case POSE_STAMPED -> startsWithHeader(parts) ? 9 : 3;
      case POSE -> isSpatial(parts) ? 7 : 3;
      default -> layout.fields().size();
    };
  }

  private static boolean isSpatial(Parts parts) {
    if (parts.size() % (3 * 7) != 0) {
      return parts.size() % 7 == 0;
    }
    return parts.isGroupedBy(7) || (!parts.isGroupedBy(3) && mayHaveQuaternions(parts));
  }

  /**
   * Stamped poses without the header that Nav2 writes before those of a {@code Goals}. That header
   * is not allowed before short poses, or a pose that lacks one of its nine parts would be read as
   * two poses.
   */
  static Parts withoutOuterHeader(Parts parts) {
    boolean hasOne =
        parts.size() % 9 == 2
            && startsWithHeader(parts)
            && startsWithHeader(parts.slice(2, parts.size()));
    return hasOne ? parts.slice(2, parts.size()) : parts;
  }

  private static boolean startsWithHeader(Parts parts) {
    return parts.size() >= 2
        && parts.size() != 3
        && !parts.get(1).matches("(?i)[-+.\\d].*+|nan|inf");
  }

  private static FieldException wrongCount(MessageLayout layout, Parts parts, String repeat) {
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

  private static Message tuple(MessageLayout layout, Parts parts) {
    Message message = layout.defaults();
    for (int i = 0; i < parts.size(); i++) {
      String field = layout.fields().get(i).name();
      message = message.with(field, MessageText.convertField(layout, field, parts.get(i)));
    }
    return message;
  }

  private static Message pose(MessageLayout layout, Parts parts) {
    if (parts.size() == 3) {
      double half = number("yaw", parts.get(2), Angles::yaw) / 2;
      return layout
          .defaults()
          .with("position.x", number("x", parts.get(0), Primitive.FLOAT64::parse))
          .with("position.y", number("y", parts.get(1), Primitive.FLOAT64::parse))
          .with("orientation.z", Math.sin(half))
          .with("orientation.w", Math.cos(half));
    }
    return layout
        .defaults()
        .with("position", tuple(nested(layout, "position"), parts.slice(0, 3)))
        .with("orientation", tuple(nested(layout, "orientation"), parts.slice(3, 7)));
  }

  private static Message poseStamped(MessageLayout layout, Parts parts) {
    int poseStart = parts.size() == 3 ? 0 : 2;
    return withHeader(layout, parts.slice(0, poseStart))
        .with("pose", pose(nested(layout, "pose"), parts.slice(poseStart, parts.size())));
  }

  private static Message route(MessageLayout layout, String field, Parts parts) {
    int posesStart = startsWithHeader(parts) ? 2 : 0;
    Parts rest = parts.slice(posesStart, parts.size());
    List<Message> poses = parseList(nested(layout, field + ".0"), rest);
    Message route = withHeader(layout, parts.slice(0, posesStart));
    if (posesStart > 0 && !startsWithHeader(rest)) {
      // Short poses have no header of their own, so they lie in the route's frame.
      poses = poses.stream().map(pose -> pose.with("header", route.get("header"))).toList();
    }
    return route.with(field, poses);
  }

  /** With {@code stamp_ns;frame} as its header, or in {@code map} if there are no parts. */
  private static Message withHeader(MessageLayout layout, Parts parts) {
    if (parts.size() == 0) {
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

  private static double number(String field, String text, Function<String, Object> reader) {
    try {
      return (Double) reader.apply(text);
    } catch (FieldException e) {
      throw e.within(field);
    }
  }

  private static MessageLayout nested(MessageLayout layout, String path) {
    return (MessageLayout) layout.typeOf(path);
  }
}
