package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.CONTROLLER;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.control_msgs.ParallelGripperCommand;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * What ros2_control's trajectory and gripper controllers offer. The arm gains any joint that a goal
 * names, so that a tree written for another arm runs here.
 */
record ArmServers(Endpoints endpoints, World world) {
  static final String CONTROLLER_ACTION = "follow_joint_trajectory";
  static final double GRIPPER_OPEN = 0.08;
  private static final String GRIPPER = "gripper_cmd";
  private static final double GRIPPER_SPEED = 0.1;
  private static final int MOST_JOINTS = 64;

  void start() {
    endpoints.action(
        FollowJointTrajectory.TYPE,
        CONTROLLER_ACTION,
        CONTROLLER,
        goal -> objection(goal.trajectory()),
        goal -> new Sweep(endpoints, world, goal));
    Distro distro = endpoints.ros.interfaces().distro();
    if (distro != null && distro.compareTo(Distro.KILTED) >= 0) {
      serveParallelGripper();
    } else {
      serveClassicGripper();
    }
    new MoveItServers(endpoints, world).start();
  }

  private Optional<String> objection(JointTrajectory trajectory) {
    List<String> names = trajectory.jointNames();
    if (names.isEmpty() || trajectory.points().isEmpty()) {
      return Optional.of("the trajectory has no joints or no points");
    }
    Set<String> all = new HashSet<>(names);
    if (all.size() < names.size()) {
      return Optional.of("a joint is named twice");
    }
    all.addAll(world.joints.keySet());
    if (all.size() > MOST_JOINTS) {
      return Optional.of("the arm would have more than " + MOST_JOINTS + " joints");
    }
    double previous = Double.NEGATIVE_INFINITY;
    for (JointTrajectoryPoint point : trajectory.points()) {
      if (point.positions().size() != names.size()
          || !point.positions().stream().allMatch(Double::isFinite)) {
        return Optional.of("each point needs one finite position for each joint");
      }
      double time = Wire.seconds(point.timeFromStart());
      if (time <= previous) {
        return Optional.of("the points' times do not increase");
      }
      previous = time;
    }
    return Optional.empty();
  }

  private void serveClassicGripper() {
    endpoints.action(
        GripperCommand.TYPE,
        GRIPPER,
        CONTROLLER,
        goal -> objection(List.of(goal.command().position())),
        goal ->
            Job.of(
                grip(goal.command().position(), (result, gap) -> result.with("position", gap)),
                () -> new GripperCommand.Feedback(world.gripper, 0, false, false)));
  }

  private void serveParallelGripper() {
    endpoints.action(
        ParallelGripperCommand.TYPE,
        GRIPPER,
        CONTROLLER,
        goal -> objection(goal.command().position()),
        goal ->
            grip(
                goal.command().position().get(0),
                (result, gap) -> result.with("state.position", List.of(gap))));
  }

  private static Optional<String> objection(List<Double> gap) {
    return gap.size() == 1 && Double.isFinite(gap.get(0))
        ? Optional.empty()
        : Optional.of("the position is not one number");
  }

  /** A gripper that is asked to go past either end of its travel stops at that end. */
  private <F> Job<F> grip(double wanted, BiFunction<Message, Double, Message> withPosition) {
    double gap = Math.max(0, Math.min(GRIPPER_OPEN, wanted));
    return seconds -> {
      world.gripper = Base.toward(world.gripper, gap, GRIPPER_SPEED * seconds);
      return world.gripper != gap
          ? null
          : Ending.succeeded(
              result ->
                  withPosition
                      .apply(result, gap)
                      .with("reached_goal", gap == wanted)
                      .with("stalled", gap != wanted));
    };
  }
}
