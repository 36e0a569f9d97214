package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.CONTROLLER;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What ros2_control's trajectory and gripper controllers offer. The arm gains any joint that a goal
 * names, so that a tree written for another arm runs here.
 */
record ArmServers(Endpoints endpoints, World world) {
  static final double GRIPPER_OPEN = 0.08;
  private static final double GRIPPER_SPEED = 0.1;
  private static final int MOST_JOINTS = 64;

  void start() {
    endpoints.action(
        FollowJointTrajectory.TYPE,
        "follow_joint_trajectory",
        CONTROLLER,
        goal -> objection(goal.trajectory()),
        goal -> new Sweep(goal.trajectory()));
    endpoints.action(
        GripperCommand.TYPE,
        "gripper_cmd",
        CONTROLLER,
        goal ->
            Double.isFinite(goal.command().position())
                ? Optional.empty()
                : Optional.of("the position is not a number"),
        this::grip);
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
        return Optional.of("a point lacks a position for each joint");
      }
      double time = Wire.seconds(point.timeFromStart());
      if (time <= previous) {
        return Optional.of("the points' times do not increase");
      }
      previous = time;
    }
    return Optional.empty();
  }

  /** Asked to go past either end of its travel, it stops there. */
  private Job<GripperCommand.Feedback> grip(GripperCommand.Goal goal) {
    double gap = Math.max(0, Math.min(GRIPPER_OPEN, goal.command().position()));
    boolean reachable = gap == goal.command().position();
    return Job.of(
        seconds -> {
          world.gripper = Base.toward(world.gripper, gap, GRIPPER_SPEED * seconds);
          return world.gripper != gap
              ? null
              : Ending.succeeded(
                  result ->
                      result
                          .with("position", gap)
                          .with("reached_goal", reachable)
                          .with("stalled", !reachable));
        },
        () -> new GripperCommand.Feedback(world.gripper, 0, false, false));
  }

  /** Moves each joint evenly from one point to the next. */
  private final class Sweep implements Job<FollowJointTrajectory.Feedback> {
    private final JointTrajectory trajectory;
    private int next;
    private double elapsed;

    Sweep(JointTrajectory trajectory) {
      this.trajectory = trajectory;
      trajectory.jointNames().forEach(name -> world.joints.putIfAbsent(name, 0.0));
    }

    @Override
    public @Nullable Ending step(double seconds) {
      double until = elapsed + seconds;
      for (; next < trajectory.points().size(); next++) {
        JointTrajectoryPoint point = trajectory.points().get(next);
        double due = Wire.seconds(point.timeFromStart());
        double share = due <= until ? 1 : (until - elapsed) / (due - elapsed);
        for (int i = 0; i < point.positions().size(); i++) {
          world.joints.merge(
              trajectory.jointNames().get(i),
              point.positions().get(i),
              (at, to) -> to - (to - at) * (1 - share));
        }
        elapsed = Math.min(due, until);
        if (due > until) {
          return null;
        }
      }
      return Ending.SUCCEEDED;
    }

    @Override
    public FollowJointTrajectory.Feedback feedback() {
      JointTrajectoryPoint now =
          JointTrajectoryPoint.builder()
              .positions(trajectory.jointNames().stream().map(world.joints::get).toList())
              .timeFromStart(Wire.duration(elapsed))
              .build();
      return FollowJointTrajectory.Feedback.builder()
          .header(endpoints.header(""))
          .jointNames(trajectory.jointNames())
          .desired(now)
          .actual(now)
          .build();
    }
  }
}
