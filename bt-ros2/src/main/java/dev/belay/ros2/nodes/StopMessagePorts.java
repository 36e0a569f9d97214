package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Port;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.transport.Remapping;
import java.util.Optional;

/** The ports with which a tree gives an action node a stop message. */
final class StopMessagePorts {
  static final Input<String> TOPIC =
      Port.input(
          "stop_topic", String.class, "Where to publish stop_message when the goal is cancelled");
  static final Input<String> TYPE =
      Port.input(
          "stop_type", String.class, "The type of stop_message, such as geometry_msgs/msg/Twist");
  static final String MESSAGE = "stop_message";

  private final NodeConfig config;
  private final RosContext ros;
  private final MessagePorts.In message;

  private StopMessagePorts(NodeConfig config) {
    this.config = config;
    this.ros = config.service(RosContext.class);
    if (!config.isGiven(TOPIC) || !config.isGiven(TYPE) || config.keyOf(TYPE).isPresent()) {
      throw new NodeConfigException(
          "a stop message needs stop_topic and stop_type", "give both, and write the type's name");
    }
    try {
      message = new MessagePorts.In(config, MESSAGE, ros.interfaces().message(config.read(TYPE)));
      if (config.keyOf(TOPIC).isEmpty()) {
        ros.resolve(Remapping.Kind.TOPIC, config.read(TOPIC).strip());
      }
    } catch (IllegalArgumentException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  /** Empty if the node is given none of the ports. */
  static Optional<StopMessagePorts> of(NodeConfig config) {
    boolean given =
        config.isGiven(TOPIC)
            || config.isGiven(TYPE)
            || config.isGiven(MessagePorts.input(MESSAGE))
            || config.ports().keySet().stream().anyMatch(name -> name.startsWith(MESSAGE + "."));
    return given ? Optional.of(new StopMessagePorts(config)) : Optional.empty();
  }

  StopMessage read() {
    return new StopMessage(
        ros.resolve(Remapping.Kind.TOPIC, config.read(TOPIC).strip()), message.read());
  }
}
