package dev.belay.nav2.actions;

import dev.belay.core.Blackboard;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.ErrorCodes;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * An action whose result may hold an error code. Results differ between distributions, so they are
 * read by field name.
 */
public abstract class CodedAction<G> extends RosActionNode<G, Message, Message> {
  private static final Output<Integer> ERROR_CODE =
      Port.output("error_code_id", Integer.class, "The result's error code; 0 if there is none");
  private static final String RECOVERIES = "number_recoveries";

  final Release release;

  public CodedAction(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
    super(config, withPlainAnswers(type), defaultName);
    release = Release.of(config);
    release.require(config, type);
  }

  private static <G> ActionType<G, Message, Message> withPlainAnswers(ActionType<G, ?, ?> type) {
    var plain = ActionType.dynamic(type.name());
    return new ActionType<>(type.name(), type.goal(), plain.feedback(), plain.result());
  }

  /** A node type with its own ports, the error code, and those of every action. */
  public static NodeType type(
      String id,
      String description,
      Function<NodeConfig, ? extends CodedAction<?>> factory,
      Port<?>... ports) {
    NodeType common = RosActionNode.type(id, factory);
    // The node's own ports come first in lists and palettes.
    return NodeType.action(id, factory)
        .withDescription(description)
        .withPorts(ports)
        .withPorts(ERROR_CODE)
        .withPorts(common.ports());
  }

  @Override
  protected List<String> uses(String action) {
    return movesRobot() ? List.of(baseOf(action)) : List.of();
  }

  /** Adds one to the count that Nav2's navigator reports in its feedback. */
  static void countRecovery(Blackboard blackboard) {
    blackboard.set(RECOVERIES, blackboard.get(RECOVERIES, Integer.class).orElse(0) + 1);
  }

  /**
   * Writes the node's outputs, however the goal ended. With no result from the server, it gets a
   * default result.
   */
  void writeOutputs(Message result, boolean success) {}

  /** What is wrong with the result of a goal that succeeded, apart from its error code. */
  Optional<String> flaw(Message result) {
    return Optional.empty();
  }

  /** Whether an error code in the result of a goal that succeeded is only left over from before. */
  boolean passesOnOldCodes() {
    return false;
  }

  /** The node's status after a failure with this reason. */
  Status verdictOn(FailureReason reason) {
    return Status.FAILURE;
  }

  @Override
  protected final Status onResult(Message result) {
    int code = passesOnOldCodes() ? 0 : code(result);
    Optional<String> flaw =
        code == 0 ? flaw(result) : ErrorCodes.describe(result, ros().interfaces());
    write(ERROR_CODE, code);
    writeOutputs(result, flaw.isEmpty());
    return flaw.map(why -> fail(FailureReason.ABORTED, "the goal succeeded, but with " + why))
        .orElse(Status.SUCCESS);
  }

  @Override
  protected final Status onFailure(GoalResult.Failed<Message> failure) {
    // Written even with no result, since an older code could start a recovery that moves the robot.
    Message result = failure.result().orElse(layout().result().defaults());
    write(
        ERROR_CODE,
        failure.result().isPresent()
            ? code(result)
            : release.codeWithoutResult(failure.reason(), result.layout()));
    writeOutputs(result, false);
    return verdictOn(failure.reason());
  }

  private static int code(Message result) {
    return result.layout().has("error_code") ? result.getInt("error_code") : 0;
  }
}
