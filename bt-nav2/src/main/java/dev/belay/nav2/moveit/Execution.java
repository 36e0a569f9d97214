package dev.belay.nav2.moveit;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Fields;
import dev.belay.nav2.support.Neighbours;
import dev.belay.ros2.ActionName;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.endpoint.SharedEndpoints;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.util.List;
import java.util.function.Function;

/**
 * A node that has {@code move_group} execute a plan. The action client adds the stop message that
 * this action needs.
 */
abstract class Execution extends RosActionNode<ExecuteTrajectory.Goal, Message, Message> {
  private static final String ACTION = "execute_trajectory";

  Execution(NodeConfig config) {
    super(config, withPlainAnswers(), ACTION);
    Fields.require(layout().goal(), "trajectory.joint_trajectory.points");
    Fields.require(layout().result(), Codes.FIELD);
    Needs.note(config, this::stopTopic);
  }

  private static ActionType<ExecuteTrajectory.Goal, Message, Message> withPlainAnswers() {
    var plain = ActionType.dynamic(ExecuteTrajectory.TYPE.name());
    return new ActionType<>(
        plain.name(), ExecuteTrajectory.TYPE.goal(), plain.feedback(), plain.result());
  }

  /** A node type with its own ports first, as lists and palettes show them. */
  static NodeType type(
      String id, String description, Function<NodeConfig, Execution> factory, List<Port<?>> ports) {
    return NodeType.action(id, factory)
        .withDescription(description)
        .withPorts(ports)
        .withPorts(Codes.PORT)
        .withPorts(RosActionNode.type(id, factory).ports());
  }

  private Need stopTopic() {
    String type = "std_msgs/msg/String";
    try {
      String topic = ros().resolve(Remapping.Kind.TOPIC, beside("trajectory_execution_event"));
      return new Need(
          "topic",
          topic,
          type,
          Need.Level.FOUND,
          () ->
              Need.Finding.of(
                  SharedEndpoints.of(ros()).outlet(topic, type, Qos.DEFAULT).endpoint()));
    } catch (PortException e) {
      return Need.unnamed("topic", config().keys().getOrDefault(e.port(), e.port()), type);
    }
  }

  /** The full name of something in the namespace of this node's {@code move_group}. */
  final String beside(String name) {
    return Neighbours.beside(
        ros().resolve(Remapping.Kind.ACTION, ActionName.read(config(), ACTION)), name);
  }

  abstract RobotTrajectory plan();

  /** The name of MoveIt's error code, for a failure before the goal. */
  String earlierCode() {
    return "";
  }

  @Override
  protected final ExecuteTrajectory.Goal goal() {
    return ExecuteTrajectory.Goal.builder().trajectory(plan()).build();
  }

  @Override
  protected final Status onResult(Message result) {
    String code = Codes.nameIn(result);
    write(Codes.PORT, code);
    return code.isEmpty()
        ? Status.SUCCESS
        : fail(
            FailureReason.ABORTED,
            "the goal succeeded, but with " + Codes.describe(result, ros().interfaces()));
  }

  @Override
  protected final Status onFailure(GoalResult.Failed<Message> failure) {
    write(Codes.PORT, failure.result().map(Codes::nameIn).orElseGet(this::earlierCode));
    return Status.FAILURE;
  }

  /**
   * MoveIt executes one plan at a time, for any group, and its stop message ends whichever plan
   * runs.
   */
  @Override
  protected final List<String> uses(String action) {
    return List.of(Neighbours.beside(action, "move_group"));
  }
}
