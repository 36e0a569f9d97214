package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the latest message of any ROS topic; FAILURE if missing or stale. */
final class RosReadTopic extends RosTopicCondition<Message> {
  static final NodeType TYPE =
      MessagePorts.forTopic(
              NodeType.condition("RosReadTopic", MessagePorts.withLayout(RosReadTopic::new)),
              MessagePorts.output("message"),
              PORTS)
          .withDescription(
              "Reads the latest message of any ROS topic. Fails if it is missing or too old");

  private static final String FIELD = "message.";

  private final MessagePorts.Out ports;

  /** The paths of the fields that it writes; null if that is the whole message. */
  private final @Nullable List<String> paths;

  private RosReadTopic(NodeConfig config, MessageLayout layout) {
    super(config, MessageType.dynamic(layout.name()), "");
    ports = new MessagePorts.Out(config, "message", layout);
    // With no port it only asks whether the topic is alive, so it is safe to invert.
    if (ports.isUsed()) {
      InvertedGuards.refuse(config);
    }
    List<String> named =
        config.ports().keySet().stream()
            .filter(port -> port.startsWith(FIELD))
            .map(port -> port.substring(FIELD.length()))
            .toList();
    boolean whole =
        config.isGiven(MessagePorts.output("message"))
            || layout.fields().stream().allMatch(field -> named.contains(field.name()));
    paths = whole ? null : named;
  }

  @Override
  Object partRead(Message message) {
    if (paths == null) {
      return message;
    }
    List<Object> values = new ArrayList<>(paths.size());
    for (String path : paths) {
      values.add(message.get(path));
    }
    return values;
  }

  @Override
  protected boolean test(Message message) {
    return ports.write(message).isEmpty();
  }
}
