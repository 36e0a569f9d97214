package dev.belay.msg;

import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;
import java.util.Optional;

/**
 * Ties a ROS message type to the Java class that stands for it: a generated record, or {@link
 * Message} itself. It holds no layout, so one instance serves every distribution.
 */
public interface MessageType<T> {
  /** The ROS name, such as {@code geometry_msgs/msg/Pose}. */
  String name();

  /** The generated record's class, or that of {@link Message}. */
  Class<T> javaType();

  /**
   * Views a message as {@code T}. A field that the message's layout lacks takes its default.
   *
   * @throws FieldException if the message is of another type
   */
  T fromMessage(Message message);

  /**
   * Fits a value to a layout.
   *
   * @throws FieldException if a field is out of range, or is set although the layout lacks it
   */
  Message toMessage(T value, MessageLayout layout);

  /**
   * The type that uses {@link Message} as it is. {@code pkg/T} stands for {@code pkg/msg/T}.
   *
   * @throws InterfaceException if the name is malformed
   */
  static MessageType<Message> dynamic(String name) {
    return new DynamicType(TypeName.parse(name, "msg").toString());
  }

  /** The {@code TYPE} of a generated record class; empty for any other class. */
  static <T> Optional<MessageType<T>> of(Class<T> javaType) {
    return RecordType.find(javaType);
  }
}
