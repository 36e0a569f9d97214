package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import java.util.List;

/** {@code RosPublish}, {@code RosReadTopic} and {@code RosWaitForMessage}. */
final class GenericTopics {
  private static final String MESSAGE = "message";

  static final List<NodeType> TYPES =
      List.of(
          withPorts(
                  NodeType.action("RosPublish", config -> new Publish(config, layout(config))),
                  MessagePorts.input(MESSAGE),
                  RosPublisherNode.PORTS)
              .withDescription("Publishes one message on any ROS topic"),
          withPorts(
                  NodeType.condition("RosReadTopic", config -> new Read(config, layout(config))),
                  MessagePorts.output(MESSAGE),
                  RosTopicCondition.PORTS)
              .withDescription(
                  "Reads the latest message of any ROS topic; FAILURE if missing or stale"),
          withPorts(
                  NodeType.action("RosWaitForMessage", config -> new Await(config, layout(config))),
                  MessagePorts.output(MESSAGE),
                  RosWaitNode.PORTS)
              .withDescription("Waits for the next message of any ROS topic"));

  private GenericTopics() {}

  private static MessageLayout layout(NodeConfig config) {
    return MessagePorts.layout(config, Interfaces::message);
  }

  private static NodeType withPorts(NodeType type, Port<?> message, List<Port<?>> own) {
    return MessagePorts.addTo(type, message)
        .withPorts(own)
        .withPorts(RosPorts.TOPIC_NAME.required());
  }

  private static final class Publish extends RosPublisherNode<Message> {
    private final MessagePorts.In ports;

    Publish(NodeConfig config, MessageLayout layout) {
      super(config, MessageType.dynamic(layout.name()), "");
      ports = new MessagePorts.In(config, MESSAGE, layout);
    }

    @Override
    protected Message message() {
      return ports.read();
    }
  }

  private static final class Read extends RosTopicCondition<Message> {
    private final MessagePorts.Out ports;

    Read(NodeConfig config, MessageLayout layout) {
      super(config, MessageType.dynamic(layout.name()), "");
      ports = new MessagePorts.Out(config, MESSAGE, layout);
    }

    @Override
    protected boolean test(Message message) {
      return ports.write(message).isEmpty();
    }
  }

  private static final class Await extends RosWaitNode<Message> {
    private final MessagePorts.Out ports;

    Await(NodeConfig config, MessageLayout layout) {
      super(config, MessageType.dynamic(layout.name()), "");
      ports = new MessagePorts.Out(config, MESSAGE, layout);
    }

    @Override
    protected Status onMessage(Message message) {
      return ports.write(message).isEmpty() ? Status.SUCCESS : Status.RUNNING;
    }
  }
}
