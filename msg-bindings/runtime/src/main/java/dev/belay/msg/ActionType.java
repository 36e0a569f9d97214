package dev.belay.msg;

import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;

/**
 * Ties a ROS action type to the Java classes of its messages.
 *
 * @param name such as {@code nav2_msgs/action/NavigateToPose}
 * @param <G> the goal
 * @param <F> the feedback
 * @param <R> the result
 */
public record ActionType<G, F, R>(
    String name, MessageType<G> goal, MessageType<F> feedback, MessageType<R> result) {
  /**
   * The type that uses {@link Message} as it is. {@code pkg/T} stands for {@code pkg/action/T}.
   *
   * @throws InterfaceException if the name is malformed
   */
  public static ActionType<Message, Message, Message> dynamic(String name) {
    String full = TypeName.parse(name, "action").toString();
    return new ActionType<>(
        full,
        new DynamicType(full + "_Goal"),
        new DynamicType(full + "_Feedback"),
        new DynamicType(full + "_Result"));
  }
}
