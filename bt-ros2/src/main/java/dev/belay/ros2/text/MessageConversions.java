package dev.belay.ros2.text;

import dev.belay.core.NodeRegistry;
import dev.belay.core.value.Data;
import dev.belay.core.value.ValueAdapter;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.msg.ArrayType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.msg.RecordType;
import dev.belay.msg.TypedMessage;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Teaches ports and scripts about ROS messages. */
public final class MessageConversions {
  private static final Class<?> ROS_DURATION =
      dev.belay.interfaces.builtin_interfaces.Duration.class;

  private MessageConversions() {}

  /**
   * Lets a port whose type is a generated record take text, as {@link MessageText} reads it. Lets a
   * record and a {@link Message} of one type stand for each other, a list of poses and a {@code
   * Goals} too, and ROS's duration for Java's. Lets scripts read the fields of both by their ROS
   * names, and lets paths step into text that is JSON.
   */
  public static void install(NodeRegistry registry, Interfaces interfaces) {
    registry.registerAdapter(new Adapter(interfaces));
    registry.registerFieldReader(MessageConversions::readField);
    registry.registerParser(Data.class, JsonData::parse);
    installList(registry, interfaces, Point.class);
    installList(registry, interfaces, Pose.class);
    installList(registry, interfaces, PoseStamped.class);
    installList(registry, interfaces, JointTrajectoryPoint.class);
  }

  /** Lets a port that takes a list of this generated record take text too. */
  public static <T extends TypedMessage> void installList(
      NodeRegistry registry, Interfaces interfaces, Class<T> element) {
    registry.registerListParser(
        element, text -> parseList(interfaces, MessageType.of(element).orElseThrow(), text));
  }

  private static <T> List<T> parseList(Interfaces interfaces, MessageType<T> type, String text) {
    if (text.isBlank()) {
      // An editor saves an unused port as blank text, even if the layouts lack the port's type.
      return List.of();
    }
    var list = new ArrayType(interfaces.message(type.name()), false, Integer.MAX_VALUE);
    return ((List<?>) MessageText.parseValue(list, text))
        .stream().map(item -> type.fromMessage((Message) item)).toList();
  }

  private static @Nullable Object readField(Object value, String field) {
    if (value instanceof TypedMessage typed && typed.type() instanceof RecordType<?> type) {
      return type.get(value, field);
    }
    return value instanceof Message message ? message.get(field) : null;
  }

  private record Adapter(Interfaces interfaces) implements ValueAdapter {
    @Override
    public @Nullable Object adapt(Object value, Class<?> target) {
      if (TypedMessage.class.isAssignableFrom(target)) {
        return MessageType.of(target).map(type -> toRecord(value, type)).orElse(null);
      }
      if (!isMessage(value.getClass())) {
        return null;
      }
      if (target == List.class) {
        return GoalLists.posesOf(value).orElse(null);
      }
      if (target == String.class) {
        return "json:" + MessageJson.toJson(value);
      }
      if (target == Duration.class) {
        Message time = interfaces.message("builtin_interfaces/msg/Duration").convert(value);
        return Duration.ofSeconds(time.getLong("sec"), time.getLong("nanosec"));
      }
      return target == Message.class && value instanceof TypedMessage typed
          ? interfaces.message(typed.type().name()).convert(value)
          : null;
    }

    private Object toRecord(Object value, MessageType<?> type) {
      return type.fromMessage(
          value instanceof Message message
              ? message
              : (Message) MessageText.convert(interfaces.message(type.name()), value));
    }

    @Override
    public boolean mayAdapt(Class<?> from, Class<?> target) {
      return ((from == Message.class || from == String.class) && isMessage(target))
          || (from == List.class && (target == Goals.class || target == Message.class))
          || (from == Duration.class && target == ROS_DURATION);
    }

    private static boolean isMessage(Class<?> type) {
      return type == Message.class || TypedMessage.class.isAssignableFrom(type);
    }
  }
}
