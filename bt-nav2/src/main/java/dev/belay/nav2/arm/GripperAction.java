package dev.belay.nav2.arm;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.control_msgs.GripperCommandMsg;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalResult;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves a gripper, and can send it to a safe position when it is halted. */
public final class GripperAction
    extends RosActionNode<GripperCommand.Goal, GripperCommand.Feedback, GripperCommand.Result> {
  private static final Input<Double> POSITION =
      Port.input(
          "position", Double.class, "The gap between the fingers, or their joint's position");
  private static final Input<Double> MAX_EFFORT =
      Port.input("max_effort", Double.class, "The most force to use").withDefault(0.0);
  private static final Input<Double> HALT_POSITION =
      Port.input("halt_position", Double.class, "Where to go after the cancel, as a stop goal");
  private static final Output<Double> REACHED_POSITION =
      Port.output("reached_position", Double.class, "Where it ended");
  private static final Output<Boolean> STALLED =
      Port.output("stalled", Boolean.class, "Whether it was stopped by something, as in a grasp");
  private static final Output<Boolean> REACHED_GOAL =
      Port.output("reached_goal", Boolean.class, "Whether it got to the position");

  /** To register. */
  public static final NodeType TYPE =
      type("GripperCommand", GripperAction::new)
          .withDescription("Opens or closes a gripper")
          .withPorts(POSITION, MAX_EFFORT, HALT_POSITION, REACHED_POSITION, STALLED, REACHED_GOAL);

  private GripperCommand.@Nullable Goal stopGoal;

  private GripperAction(NodeConfig config) {
    super(config, GripperCommand.TYPE, "gripper_cmd", /* needsFeedback= */ false);
    Checks.expect(config, POSITION);
  }

  @Override
  protected GripperCommand.Goal goal() {
    // Built now, so that a bad halt_position stops the move and not the halt.
    stopGoal = config().isGiven(HALT_POSITION) ? goalAt(HALT_POSITION) : null;
    return goalAt(POSITION);
  }

  private GripperCommand.Goal goalAt(Input<Double> port) {
    return new GripperCommand.Goal(
        new GripperCommandMsg(
            Checks.finite(port, read(port)), Checks.finite(MAX_EFFORT, read(MAX_EFFORT))));
  }

  @Override
  protected Remainder<GripperCommand.Goal> remainder(
      GripperCommand.Goal interrupted, Optional<GripperCommand.Feedback> feedback) {
    return new Remainder.Again<>();
  }

  @Override
  protected Status onResult(GripperCommand.Result result) {
    writeOutputs(result);
    return Status.SUCCESS;
  }

  @Override
  protected Status onFailure(GoalResult.Failed<GripperCommand.Result> failure) {
    failure.result().ifPresent(this::writeOutputs);
    return Status.FAILURE;
  }

  private void writeOutputs(GripperCommand.Result result) {
    write(REACHED_POSITION, result.position());
    write(STALLED, result.stalled());
    write(REACHED_GOAL, result.reachedGoal());
  }

  @Override
  protected void onStop() {
    if (stopGoal != null) {
      sendStopGoal(stopGoal);
    }
  }

  @Override
  protected List<String> uses(String action) {
    return List.of(action);
  }
}
