package dev.belay.ros2.text;

import dev.belay.core.value.Data;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.ArrayType;
import dev.belay.msg.FieldException;
import dev.belay.msg.FieldType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.StringType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads field values and whole messages from text.
 *
 * <ul>
 *   <li>A string is the text as it stands, except that a {@code json:} before JSON is dropped. A
 *       number or {@code bool} is written as usual.
 *   <li>A list has {@code ;} between its elements.
 *   <li>Anything but a string may be JSON, with or without {@code json:} before it. Fields that it
 *       leaves out keep their defaults.
 *   <li>Points, quaternions, poses, lists of poses and paths have Nav2's forms, and a pose may be
 *       {@code x;y;yaw} in {@code map}. A yaw may end in {@code deg} or {@code rad}.
 *   <li>A {@code nav_msgs/Goals} and its list of poses may each be written as the other.
 *   <li>A duration or time has a unit: {@code 1.5s}, {@code 200ms}.
 *   <li>A message with one field may be written as that field. If that is a string, JSON for the
 *       message needs its {@code json:}.
 * </ul>
 *
 * <p>Every method throws {@link FieldException} if the text or value does not fit.
 */
public final class MessageText {
  private static final String JSON = "json:";

  private MessageText() {}

  /** Reads a whole message. */
  public static Message parse(MessageLayout layout, String text) {
    return (Message) parseValue(layout, text);
  }

  /** Reads a value of any type, in the form that a {@link Message} holds it. */
  public static Object parseValue(FieldType type, String text) {
    if (type instanceof StringType) {
      // The prefix tells JSON's braces from a key's, and is no part of the text.
      boolean isJson = text.startsWith(JSON + "{") || text.startsWith(JSON + "[");
      return type.convert(isJson ? text.substring(JSON.length()) : text);
    }
    String bare = text.strip();
    if (bare.startsWith(JSON)) {
      return JsonInput.read(type, bare.substring(JSON.length()));
    }
    if (type instanceof Primitive primitive) {
      return primitive.parse(bare);
    }
    if (type instanceof ArrayType array) {
      return bare.startsWith("[") || (bare.startsWith("{") && GoalLists.isList(type))
          ? JsonInput.read(type, bare)
          : list(array, bare);
    }
    MessageLayout layout = (MessageLayout) type;
    // Robots often send JSON as the text of a std_msgs/String.
    boolean isText =
        layout.fields().size() == 1 && layout.fields().get(0).type() instanceof StringType;
    boolean isJson = bare.startsWith("{") || (bare.startsWith("[") && GoalLists.appliesTo(layout));
    return isJson && !isText ? JsonInput.read(type, bare) : plain(layout, text);
  }

  /**
   * Fits a value from a blackboard or a port to a type. Text is parsed, data or a number is read as
   * its text, a {@link Duration} fits ROS's, and the rest is as for {@link FieldType#convert}.
   */
  public static Object convert(FieldType type, Object value) {
    if (value instanceof String || value instanceof Data) {
      return parseValue(type, value.toString());
    }
    if (value instanceof Duration duration
        && type instanceof MessageLayout layout
        && TimeForms.appliesTo(layout)) {
      return TimeForms.of(layout, duration);
    }
    if ((value instanceof Number || value instanceof Boolean) && !(type instanceof Primitive)) {
      return parseValue(type, value.toString());
    }
    if (value instanceof List
        && type instanceof MessageLayout layout
        && GoalLists.appliesTo(layout)) {
      return GoalLists.of(layout, value);
    }
    Optional<List<PoseStamped>> poses =
        GoalLists.isList(type) ? GoalLists.posesOf(value) : Optional.empty();
    return type.convert(poses.isPresent() ? poses.get() : value);
  }

  /**
   * Fits a value to the field at {@code path}, as {@link #convert} does. Text may also name a
   * constant of the message that has the field.
   */
  public static Object convertField(MessageLayout layout, String path, Object value) {
    FieldType type = layout.typeOf(path);
    int dot = path.lastIndexOf('.');
    try {
      if (type instanceof Primitive
          && (dot < 0 ? layout : layout.typeOf(path.substring(0, dot)))
              instanceof MessageLayout owner) {
        Object named =
            value instanceof String text ? owner.constant(text.strip()).orElse(text) : value;
        return convert(type, Angles.inField(owner, path.substring(dot + 1), named));
      }
      return convert(type, value);
    } catch (FieldException e) {
      throw e.within(path);
    }
  }

  /** Reads a message that is not written as JSON. */
  static Message plain(MessageLayout layout, String text) {
    if (TimeForms.appliesTo(layout)) {
      return TimeForms.parse(layout, text);
    }
    Optional<Message> geometry = GeometryForms.parse(layout, Parts.of(text));
    if (geometry.isPresent()) {
      return geometry.get();
    }
    if (layout.fields().size() == 1) {
      return withOnlyField(layout, text);
    }
    if (layout.fields().isEmpty() && text.isBlank()) {
      return layout.defaults();
    }
    throw new FieldException("write a " + layout.name() + " as JSON, such as json:{\"field\": 1}");
  }

  private static Message withOnlyField(MessageLayout layout, Object value) {
    String only = layout.fields().get(0).name();
    return layout.defaults().with(only, convertField(layout, only, value));
  }

  private static Object list(ArrayType type, String text) {
    Parts parts = Parts.of(text);
    if (type.element() instanceof MessageLayout element && GeometryForms.appliesTo(element)) {
      return type.convert(
          GeometryForms.parseList(
              element, GoalLists.isList(type) ? GeometryForms.withoutOuterHeader(parts) : parts));
    }
    List<Object> items = new ArrayList<>(parts.size());
    for (String part : parts.written()) {
      try {
        items.add(parseValue(type.element(), part.strip()));
      } catch (FieldException e) {
        throw e.within(items.size());
      }
    }
    return type.convert(items);
  }
}
