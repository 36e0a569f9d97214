package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.StopMessage;
import java.util.List;
import java.util.Optional;

/** {@code RosAction}: any action, with its messages in ports. */
final class RosAction extends RosActionNode<Message, Message, Message> {
  static final NodeType TYPE =
      MessagePorts.addTo(
              RosActionNode.type("RosAction", RosAction::create)
                  .withPorts(StopMessagePorts.TOPIC, StopMessagePorts.TYPE),
              MessagePorts.input("goal"),
              MessagePorts.output("feedback"),
              MessagePorts.output("result"),
              MessagePorts.input(StopMessagePorts.MESSAGE))
          .withDescription("Runs any ROS action, and cancels its goal when halted");

  private final MessagePorts.In goal;
  private final MessagePorts.Out feedback;
  private final MessagePorts.Out result;
  private final Optional<StopMessagePorts> stopMessage;

  private RosAction(NodeConfig config, ActionLayout layout, MessagePorts.Out feedback) {
    super(config, ActionType.dynamic(layout.name()), "");
    this.feedback = feedback;
    this.stopMessage = StopMessagePorts.of(config);
    this.result = new MessagePorts.Out(config, "result", layout.result());
    this.goal = new MessagePorts.In(config, "goal", layout.goal());
  }

  private static RosAction create(NodeConfig config) {
    ActionLayout layout = MessagePorts.layout(config, Interfaces::action);
    return new RosAction(
        config, layout, new MessagePorts.Out(config, "feedback", layout.feedback()));
  }

  @Override
  protected Message goal() {
    return goal.read();
  }

  @Override
  protected List<StopMessage> stopMessages() {
    return stopMessage.stream().map(StopMessagePorts::read).toList();
  }

  @Override
  protected Status onFeedback(Message message) {
    feedback.write(message);
    return Status.RUNNING;
  }

  @Override
  protected Status onResult(Message message) {
    return result
        .write(message)
        .map(lack -> fail(FailureReason.ABORTED, lack))
        .orElse(Status.SUCCESS);
  }

  @Override
  protected Status onFailure(GoalResult.Failed<Message> failure) {
    failure.result().ifPresent(result::write);
    return Status.FAILURE;
  }
}
