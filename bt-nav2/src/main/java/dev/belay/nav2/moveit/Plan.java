package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.transport.Remapping;

/** Plans a move, and moves nothing. */
final class Plan extends StatefulAction {
  private static final Input<RobotTrajectory> AFTER =
      Port.input(
          "after",
          RobotTrajectory.class,
          "An earlier plan. The new plan starts at its end, not at the arm's current position");
  private static final Input<String> SERVICE_NAME =
      RosPorts.SERVICE_NAME.withDefault(Planner.SERVICE);

  private final Target.Form form;
  private final Planner planner;
  private final ErrorPorts errors;

  private Plan(NodeConfig config, Target.Form form) {
    super(config);
    RosContext ros = config.service(RosContext.class);
    this.form = form;
    this.errors = new ErrorPorts(config);
    this.planner =
        new Planner(
            this,
            form,
            () -> ros.resolve(Remapping.Kind.SERVICE, read(SERVICE_NAME).strip()),
            this::wake);
    ros.closeAtShutdown(config.tree());
  }

  static NodeType type(String id, String description, Target.Form form) {
    return NodeType.action(id, config -> new Plan(config, form))
        .withDescription(description)
        .withPorts(PlanRequests.ports(form))
        .withPorts(AFTER, Plans.OUTPUT, Codes.PORT, SERVICE_NAME, Planner.WAIT_FOR_STOP)
        .withPorts(
            RosPorts.DISCOVERY_TIMEOUT,
            RosPorts.SERVER_TIMEOUT,
            ErrorPorts.ERROR,
            ErrorPorts.ERROR_MSG);
  }

  @Override
  public boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected Status onStart() {
    planner.reset();
    return onRunning();
  }

  @Override
  protected Status onRunning() {
    GoalResult<RobotTrajectory> answer =
        planner.poll(() -> form.read().apply(config()), this::start).orElse(null);
    if (answer == null) {
      return Status.RUNNING;
    }
    write(Codes.PORT, planner.code());
    if (answer instanceof GoalResult.Failed<RobotTrajectory> failed) {
      // An older plan must not be executed in place of this one.
      write(Plans.OUTPUT, Plans.NONE);
      return errors.fail(failed.reason(), failed.message());
    }
    write(Plans.OUTPUT, ((GoalResult.Succeeded<RobotTrajectory>) answer).result());
    return errors.clear();
  }

  private RobotState start() {
    return config().isGiven(AFTER) ? Plans.end(Plans.checked(AFTER, read(AFTER))) : Plans.NOW;
  }

  @Override
  protected void onHalted() {
    planner.reset();
  }

  @Override
  protected Status onResume() {
    return onStart();
  }
}
