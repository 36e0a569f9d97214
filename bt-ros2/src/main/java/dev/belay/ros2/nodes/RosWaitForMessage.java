package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;

/** Waits for the next message of any ROS topic. */
final class RosWaitForMessage extends RosWaitNode<Message> {
  static final NodeType TYPE =
      MessagePorts.forTopic(
              NodeType.action("RosWaitForMessage", MessagePorts.withLayout(RosWaitForMessage::new)),
              MessagePorts.output("message"),
              PORTS)
          .withDescription("Waits for the next message of any ROS topic");

  private final MessagePorts.Out ports;

  private RosWaitForMessage(NodeConfig config, MessageLayout layout) {
    super(config, MessageType.dynamic(layout.name()), "");
    ports = new MessagePorts.Out(config, "message", layout);
  }

  @Override
  protected Status onMessage(Message message) {
    return ports.write(message).isEmpty() ? Status.SUCCESS : Status.RUNNING;
  }
}
