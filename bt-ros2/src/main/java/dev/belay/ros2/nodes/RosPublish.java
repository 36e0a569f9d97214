package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;

/** Publishes one message on any ROS topic. */
final class RosPublish extends RosPublisherNode<Message> {
  static final NodeType TYPE =
      MessagePorts.forTopic(
              NodeType.action("RosPublish", MessagePorts.withLayout(RosPublish::new)),
              MessagePorts.input("message"),
              PORTS)
          .withDescription("Publishes one message on any ROS topic");

  private final MessagePorts.In ports;

  private RosPublish(NodeConfig config, MessageLayout layout) {
    super(config, MessageType.dynamic(layout.name()), "");
    ports = new MessagePorts.In(config, "message", layout);
  }

  @Override
  protected Message message() {
    return ports.read();
  }
}
