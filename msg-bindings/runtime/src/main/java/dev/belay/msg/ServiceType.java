package dev.belay.msg;

import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;

/**
 * Ties a ROS service type to the Java classes of its messages.
 *
 * @param name such as {@code std_srvs/srv/Trigger}
 * @param <Q> the request
 * @param <R> the response
 */
public record ServiceType<Q, R>(String name, MessageType<Q> request, MessageType<R> response) {
  /**
   * The type that uses {@link Message} as it is. {@code pkg/T} stands for {@code pkg/srv/T}.
   *
   * @throws InterfaceException if the name is malformed
   */
  public static ServiceType<Message, Message> dynamic(String name) {
    String full = TypeName.parse(name, "srv").toString();
    return new ServiceType<>(
        full, new DynamicType(full + "_Request"), new DynamicType(full + "_Response"));
  }
}
