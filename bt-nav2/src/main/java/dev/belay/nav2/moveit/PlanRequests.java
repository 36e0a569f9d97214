package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.nav2.support.Checks;
import java.util.ArrayList;
import java.util.List;

/** The ports that say how to plan, and the request that they make. */
final class PlanRequests {
  /** MoveIt's own client has the same default. */
  private static final double CAUTIOUS = 0.1;

  private static final double LONGEST_PLANNING = 3_600;

  private static final Input<String> GROUP =
      Port.input("group", String.class, "The planning group, such as arm");
  private static final Input<Double> VELOCITY = scaling("velocity_scaling", "speed");
  private static final Input<Double> ACCELERATION = scaling("acceleration_scaling", "acceleration");
  private static final Input<Double> TIME =
      Port.input("planning_time", Double.class, "Seconds that the planner may take")
          .withDefault(5.0);
  private static final Input<Integer> ATTEMPTS =
      Port.input(
              "planning_attempts",
              Integer.class,
              "How many plans to make. MoveIt uses the shortest")
          .withDefault(1);
  private static final Input<String> PIPELINE =
      Port.input("pipeline_id", String.class, "The planning pipeline, if not MoveIt's default");
  private static final Input<String> PLANNER =
      Port.input(
          "planner_id", String.class, "The planner, such as LIN, if not the pipeline's default");

  private PlanRequests() {}

  private static Input<Double> scaling(String name, String what) {
    return Port.input(
            name, Double.class, "The fraction of the joints' top " + what + ": above 0, up to 1")
        .withDefault(CAUTIOUS);
  }

  /** A planning node's ports, with those of its target. */
  static List<Port<?>> ports(Target.Form form) {
    List<Port<?>> ports = new ArrayList<>(List.of(GROUP.required()));
    ports.addAll(form.ports());
    ports.addAll(List.of(VELOCITY, ACCELERATION, TIME, ATTEMPTS, PIPELINE, PLANNER));
    return ports;
  }

  static void checkAtLoad(NodeConfig config) {
    config.checkAtLoad(VELOCITY, given -> share(VELOCITY, given));
    config.checkAtLoad(ACCELERATION, given -> share(ACCELERATION, given));
    config.checkAtLoad(TIME, PlanRequests::time);
    config.checkAtLoad(ATTEMPTS, PlanRequests::attempts);
  }

  static MotionPlanRequest read(NodeConfig config, Target target, RobotState start) {
    return MotionPlanRequest.builder()
        .groupName(name(config, GROUP))
        .startState(start)
        .goalConstraints(List.of(target.constraints()))
        .maxVelocityScalingFactor(share(VELOCITY, config.read(VELOCITY)))
        .maxAccelerationScalingFactor(share(ACCELERATION, config.read(ACCELERATION)))
        .allowedPlanningTime(time(config.read(TIME)))
        .numPlanningAttempts(attempts(config.read(ATTEMPTS)))
        .pipelineId(config.isGiven(PIPELINE) ? config.read(PIPELINE).strip() : "")
        .plannerId(config.isGiven(PLANNER) ? config.read(PLANNER).strip() : "")
        .build();
  }

  /** A text port's value, which must not be blank. */
  static String name(NodeConfig config, Input<String> port) {
    String name = config.read(port).strip();
    if (name.isEmpty()) {
      throw new IllegalArgumentException(port + " has no value");
    }
    return name;
  }

  private static double share(Port<?> port, double given) {
    if (!(given > 0 && given <= 1)) {
      throw new IllegalArgumentException(
          port + " must be above 0 and at most 1; MoveIt would take " + given + " as full speed");
    }
    return given;
  }

  private static double time(double given) {
    if (!(given > 0 && given <= LONGEST_PLANNING)) {
      throw new IllegalArgumentException(
          TIME + " is in seconds, above 0 and at most 3600, not " + given);
    }
    return given;
  }

  private static int attempts(int given) {
    Checks.positive(ATTEMPTS, given);
    return given;
  }
}
