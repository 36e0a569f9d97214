package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.text.GoalPoses;
import dev.belay.ros2.text.MessageText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ports of a generic node for one message: {@code goal} for the whole, and {@code goal.x.y} for
 * a field. All are checked at load.
 */
final class MessagePorts {
  static final Input<String> TYPE =
      Port.input("type", String.class, "The ROS type, such as std_msgs/msg/String").required();

  private MessagePorts() {}

  static Input<Object> input(String name) {
    return Port.input(
        name, Object.class, "The whole " + name + "; " + name + ".FIELD sets one field");
  }

  static Output<Object> output(String name) {
    return Port.output(
        name, Object.class, "The whole " + name + "; " + name + ".FIELD gets one field");
  }

  /** Gives a node type these ports for whole messages, and the dotted forms of each. */
  @SuppressWarnings("NullAway") // The function may return null; JDK 17 hides that in class files.
  static NodeType addTo(NodeType type, Port<?>... wholes) {
    return type.withPorts(TYPE)
        .withPorts(wholes)
        .withDynamicPorts(
            name -> {
              for (Port<?> whole : wholes) {
                if (name.startsWith(whole.name() + ".")) {
                  return whole instanceof Input<?> ? input(name) : output(name);
                }
              }
              return null;
            });
  }

  /**
   * The type of a generic topic node: its message's ports, its own, and a name that it must be
   * given.
   */
  static NodeType forTopic(NodeType type, Port<?> message, List<Port<?>> own) {
    return addTo(type, message).withPorts(own).withPorts(RosPorts.TOPIC_NAME.required());
  }

  /** A factory that hands a node's constructor the layout of the message type that it names. */
  static <N> Function<NodeConfig, N> withLayout(BiFunction<NodeConfig, MessageLayout, N> create) {
    return config -> create.apply(config, layout(config, Interfaces::message));
  }

  /** Looks up the node's {@code type}, which must be known at load. */
  static <L> L layout(NodeConfig config, BiFunction<Interfaces, String, L> lookUp) {
    if (config.keyOf(TYPE).isPresent()) {
      throw new NodeConfigException("type cannot be a {key}", "write the type's name");
    }
    try {
      return lookUp.apply(config.service(RosContext.class).interfaces(), config.read(TYPE));
    } catch (InterfaceException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  /**
   * The node's attributes for one message, each message before its fields, and elements in order.
   */
  private static List<String> given(NodeConfig config, String whole) {
    return config.ports().keySet().stream()
        .filter(
            name ->
                name.startsWith(whole + ".") || (name.equals(whole) && config.isGiven(input(name))))
        .sorted(
            Comparator.comparing(
                name -> name.split("\\.", -1),
                (a, b) -> Arrays.compare(a, b, MessagePorts::compareSteps)))
        .toList();
  }

  private static int compareSteps(String a, String b) {
    return a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();
  }

  /** What follows the first dot; null for a whole message. */
  private static @Nullable String pathOf(Port<?> port) {
    int dot = port.name().indexOf('.');
    return dot < 0 ? null : port.name().substring(dot + 1);
  }

  private static String about(Port<?> port, RuntimeException problem) {
    return "port \"" + port.name() + "\": " + problem.getMessage();
  }

  /** Builds a message from ports. */
  static final class In {
    /** One port, with its value if that is a literal. */
    private record Part(Input<Object> port, @Nullable String path, @Nullable Object literal) {}

    private final NodeConfig config;
    private final MessageLayout layout;
    private final List<Part> parts = new ArrayList<>();
    private final boolean isGoal;
    private @Nullable Message constant;

    In(NodeConfig config, String whole, MessageLayout layout) {
      this.config = config;
      this.layout = layout;
      this.isGoal = whole.equals("goal");
      List<String> problems = new ArrayList<>();
      for (String name : given(config, whole)) {
        Input<Object> port = input(name);
        try {
          parts.add(part(port));
        } catch (FieldException e) {
          problems.add(about(port, e));
        }
      }
      if (problems.isEmpty() && parts.stream().allMatch(part -> part.literal != null)) {
        try {
          constant = assemble();
        } catch (IllegalArgumentException e) {
          problems.add(String.valueOf(e.getMessage()));
        }
      }
      // A node that left a field out could move a robot to a wrong place, so it is never built.
      if (!problems.isEmpty()) {
        problems
            .subList(0, problems.size() - 1)
            .forEach(problem -> config.reportError(problem, ""));
        throw new NodeConfigException(problems.get(problems.size() - 1));
      }
      if (constant != null) {
        try {
          read();
        } catch (FieldException e) {
          config.warn("its goal will be refused: " + e.getMessage(), "");
        }
      }
    }

    private Part part(Input<Object> port) {
      String path = pathOf(port);
      if (path != null) {
        layout.typeOf(path);
      }
      Optional<String> key = config.keyOf(port);
      if (key.isEmpty()) {
        return new Part(port, path, convert(path, config.read(port)));
      }
      if (key.get().contains(":")) {
        throw new FieldException("braces mean a blackboard key; put json: before JSON");
      }
      config.checkAtLoad(port, value -> convert(path, value));
      return new Part(port, path, null);
    }

    private Object convert(@Nullable String path, Object value) {
      return path == null
          ? MessageText.convert(layout, value)
          : MessageText.convertField(layout, path, value);
    }

    /**
     * The message that the ports describe now.
     *
     * @throws IllegalArgumentException if a value does not fit, or a goal has an invalid pose
     * @throws PortException if a key has no value
     */
    Message read() {
      Message message = constant != null ? constant : assemble();
      if (isGoal) {
        GoalPoses.check(message, this::isGiven);
      }
      return message;
    }

    private boolean isGiven(String field) {
      return parts.stream()
          .anyMatch(part -> part.path != null && (part.path + ".").startsWith(field + "."));
    }

    private Message assemble() {
      Message message = layout.defaults();
      for (Part part : parts) {
        try {
          Object value =
              part.literal != null ? part.literal : convert(part.path, config.read(part.port));
          message = part.path == null ? (Message) value : message.with(part.path, value);
        } catch (FieldException e) {
          throw new IllegalArgumentException(about(part.port, e), e);
        }
      }
      return message;
    }
  }

  /** Writes a message to ports. */
  static final class Out {
    private final NodeConfig config;
    private final List<Output<Object>> ports = new ArrayList<>();

    Out(NodeConfig config, String whole, MessageLayout layout) {
      this.config = config;
      for (String name : given(config, whole)) {
        Output<Object> port = output(name);
        String path = pathOf(port);
        try {
          if (path != null) {
            layout.typeOf(path);
          }
          ports.add(port);
        } catch (FieldException e) {
          config.reportError(about(port, e), "");
        }
      }
    }

    boolean isUsed() {
      return !ports.isEmpty();
    }

    /**
     * Writes all the ports, or none if one names an element that the message lacks: then an old
     * value could pass for a new one.
     *
     * @return what is lacking, if anything
     */
    Optional<String> write(Message message) {
      List<Object> values = new ArrayList<>(ports.size());
      for (Output<Object> port : ports) {
        String path = pathOf(port);
        try {
          values.add(path == null ? message : message.get(path));
        } catch (FieldException e) {
          return Optional.of(about(port, e));
        }
      }
      for (int i = 0; i < values.size(); i++) {
        config.write(ports.get(i), values.get(i));
      }
      return Optional.empty();
    }
  }
}
