package dev.belay.rcljava.mapping;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionType;
import dev.belay.msg.FieldException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Types whose Java classes are those that rcljava generates. They can be used wherever Belay takes
 * a type, on any transport. A class that was generated from another definition than the layout in
 * use is refused with a {@link FieldException} at its first message.
 */
public final class RclJavaTypes {
  private RclJavaTypes() {}

  /**
   * The type of a message class, such as {@code std_msgs.msg.Header}.
   *
   * @throws IllegalArgumentException if it is not named like a generated class
   */
  public static <T> MessageType<T> message(Class<T> generated) {
    if (!generated.getName().matches("\\w+\\.(msg|srv|action)\\.\\w+")) {
      throw new IllegalArgumentException(
          generated.getName() + " is not a class that rcljava has generated");
    }
    return new Generated<>(generated);
  }

  /**
   * The type of a service, such as that of {@code Trigger_Request} and {@code Trigger_Response}.
   *
   * @throws IllegalArgumentException if the classes are not these parts of one service
   */
  public static <Q, R> ServiceType<Q, R> service(Class<Q> request, Class<R> response) {
    String name = message(request).name().replaceFirst("_Request$", "");
    return new ServiceType<>(
        name, part(name, "Request", request), part(name, "Response", response));
  }

  /**
   * The type of an action, such as that of {@code Spin_Goal}, {@code Spin_Feedback} and {@code
   * Spin_Result}.
   *
   * @throws IllegalArgumentException if the classes are not these parts of one action
   */
  public static <G, F, R> ActionType<G, F, R> action(
      Class<G> goal, Class<F> feedback, Class<R> result) {
    String name = message(goal).name().replaceFirst("_Goal$", "");
    return new ActionType<>(
        name,
        part(name, "Goal", goal),
        part(name, "Feedback", feedback),
        part(name, "Result", result));
  }

  private static <T> MessageType<T> part(String whole, String part, Class<T> generated) {
    MessageType<T> type = message(generated);
    if (!type.name().equals(whole + "_" + part)) {
      throw new IllegalArgumentException(
          generated.getName() + " is not the " + part + " of " + whole);
    }
    return type;
  }

  /** Instances for the same class are equal, so that their users share a client. */
  private static final class Generated<T> implements MessageType<T> {
    private final Class<T> javaType;
    private final Map<MessageLayout, MessageMapper> mappers = new ConcurrentHashMap<>();

    Generated(Class<T> javaType) {
      this.javaType = javaType;
    }

    @Override
    public String name() {
      return javaType.getName().replace('.', '/');
    }

    @Override
    public Class<T> javaType() {
      return javaType;
    }

    @Override
    public T fromMessage(Message message) {
      return javaType.cast(mapper(message.layout()).toGenerated(message));
    }

    @Override
    public Message toMessage(T value, MessageLayout layout) {
      return mapper(layout).fromGenerated(requireNonNull(value));
    }

    private MessageMapper mapper(MessageLayout layout) {
      if (!layout.name().equals(name())) {
        throw new FieldException("expected a " + name() + ", not a " + layout.name());
      }
      return mappers.computeIfAbsent(layout, key -> MessageMapper.of(key, javaType));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Generated<?> same && same.javaType.equals(javaType);
    }

    @Override
    public int hashCode() {
      return javaType.hashCode();
    }

    @Override
    public String toString() {
      return name();
    }
  }
}
