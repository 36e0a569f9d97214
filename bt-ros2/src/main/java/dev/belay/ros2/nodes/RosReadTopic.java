package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;

/** Reads the latest message of any ROS topic; FAILURE if missing or stale. */
final class RosReadTopic extends RosTopicCondition<Message> {
  static final NodeType TYPE =
      MessagePorts.forTopic(
              NodeType.condition("RosReadTopic", MessagePorts.withLayout(RosReadTopic::new)),
              MessagePorts.output("message"),
              PORTS)
          .withDescription(
              "Reads the latest message of any ROS topic; FAILURE if missing or stale");

  private final MessagePorts.Out ports;

  private RosReadTopic(NodeConfig config, MessageLayout layout) {
    super(config, MessageType.dynamic(layout.name()), "");
    ports = new MessagePorts.Out(config, "message", layout);
  }

  @Override
  protected boolean test(Message message) {
    return ports.write(message).isEmpty();
  }
}
