package dev.belay.nav2.arm;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.ActionName;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.transport.Remapping;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a gripper of either kind, and can send it to a safe position when it is halted. */
final class GripperAction extends RosActionNode<Message, Message, Message> {
  private static final Logger LOG = LoggerFactory.getLogger(GripperAction.class);
  private static final String DEFAULT_NAME = "gripper_cmd";

  private static final Input<Double> POSITION =
      Port.input(
          "position", Double.class, "The gap between the fingers, or their joint's position");
  private static final Input<Double> MAX_EFFORT =
      Port.input(
              "max_effort",
              Double.class,
              "The maximum force. An effort-controlled gripper needs it")
          .withDefault(0.0);
  private static final Input<String> JOINT =
      Port.input(
          "joint", String.class, "The joint's name, if a ParallelGripperCommand server needs it");
  private static final Input<Double> HALT_POSITION =
      Port.input(
          "halt_position",
          Double.class,
          "The position that a stop goal sends the gripper to after a cancel");
  private static final Output<Double> REACHED_POSITION =
      Port.output("reached_position", Double.class, "The position where the gripper ended");
  private static final Output<Boolean> STALLED =
      Port.output("stalled", Boolean.class, "Whether an object stopped the gripper, as in a grasp");
  private static final Output<Boolean> REACHED_GOAL =
      Port.output("reached_goal", Boolean.class, "Whether the gripper reached the position");

  static final NodeType TYPE =
      type("GripperCommand", GripperAction::new)
          .withDescription("Opens or closes a gripper")
          .withPorts(
              POSITION, MAX_EFFORT, JOINT, HALT_POSITION, REACHED_POSITION, STALLED, REACHED_GOAL);

  private @Nullable EffortCheck check;
  private @Nullable Message stopGoal;

  /** Whether the goal allows no force, and nothing says that the gripper ignores that. */
  private boolean mayHaveNoForce;

  private GripperAction(NodeConfig config) {
    super(config, GripperKind.typesIn(config.service(RosContext.class).interfaces()), DEFAULT_NAME);
    Checks.expect(config, POSITION);
  }

  @Override
  protected void beforeGoal(boolean resuming) {
    if (check != null) {
      check.forget();
    }
    check = null;
    mayHaveNoForce = false;
  }

  @Override
  protected boolean canBuildGoal() {
    if (GripperKind.of(layout().goal()) == GripperKind.PARALLEL || read(MAX_EFFORT) != 0) {
      return true;
    }
    String action = ros().resolve(Remapping.Kind.ACTION, ActionName.read(config(), DEFAULT_NAME));
    if (check == null) {
      check = EffortCheck.start(config(), action, this::wake).orElse(null);
    }
    if (check == null) {
      mayHaveNoForce = true;
      return true;
    }
    GoalResult<EffortCheck.Controller> answer = check.poll().orElse(null);
    if (answer instanceof GoalResult.Failed<EffortCheck.Controller> failed) {
      fail(
          failed.reason(),
          "cannot tell whether %s moves without max_effort, so give it: %s"
              .formatted(action, failed.message()));
    }
    if (!(answer instanceof GoalResult.Succeeded<EffortCheck.Controller> known)) {
      return false;
    }
    if (known.result() == EffortCheck.Controller.EFFORT) {
      throw new IllegalArgumentException(
          action + " is effort-controlled, and has no force without max_effort: give max_effort");
    }
    mayHaveNoForce = known.result() == EffortCheck.Controller.OTHER;
    return true;
  }

  @Override
  protected Message goal() {
    // Built now, so that a bad halt_position stops the move and not the halt.
    stopGoal = config().isGiven(HALT_POSITION) ? goalAt(HALT_POSITION) : null;
    return goalAt(POSITION);
  }

  private Message goalAt(Input<Double> port) {
    return GripperKind.of(layout().goal())
        .goal(
            layout().goal().defaults(),
            config().isGiven(JOINT) ? read(JOINT).strip() : "",
            Checks.finite(port, read(port)),
            Checks.finite(MAX_EFFORT, read(MAX_EFFORT)));
  }

  @Override
  protected Remainder<Message> remainder(Message interrupted, Optional<Message> feedback) {
    return new Remainder.Again<>();
  }

  @Override
  protected Status onResult(Message result) {
    report(result);
    return Status.SUCCESS;
  }

  @Override
  protected Status onFailure(GoalResult.Failed<Message> failure) {
    failure.result().ifPresent(this::report);
    return Status.FAILURE;
  }

  private void report(Message result) {
    GripperKind.of(result.layout()).position(result).ifPresent(at -> write(REACHED_POSITION, at));
    write(STALLED, result.getBoolean("stalled"));
    write(REACHED_GOAL, result.getBoolean("reached_goal"));
    if (mayHaveNoForce && result.getBoolean("stalled") && result.getDouble("effort") == 0) {
      LOG.warn("{} stalled with no force; an effort-controlled gripper needs max_effort", config());
    }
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
