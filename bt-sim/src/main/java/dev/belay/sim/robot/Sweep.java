package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.JointTolerance;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The arm's work on one trajectory. Its set point moves evenly from one point to the next, and the
 * joints follow as fast as they can, so a move that is too quick breaks its tolerances.
 */
final class Sweep implements Job<FollowJointTrajectory.Feedback> {
  /** In radians a second. */
  static final double TOP_SPEED = 5;

  private final Endpoints endpoints;
  private final World world;
  private final FollowJointTrajectory.Goal goal;
  private final List<String> names;
  private final Map<String, Double> desired = new HashMap<>();
  private int next;
  private double elapsed;

  Sweep(Endpoints endpoints, World world, FollowJointTrajectory.Goal goal) {
    this.endpoints = endpoints;
    this.world = world;
    this.goal = goal;
    this.names = goal.trajectory().jointNames();
    names.forEach(name -> desired.put(name, world.joints.computeIfAbsent(name, any -> 0.0)));
  }

  @Override
  public @Nullable Ending step(double seconds) {
    moveSetPoint(elapsed + seconds);
    desired.forEach(
        (name, wanted) ->
            world.joints.merge(name, wanted, (at, to) -> Base.toward(at, to, TOP_SPEED * seconds)));
    List<JointTrajectoryPoint> points = goal.trajectory().points();
    if (next < points.size()) {
      return firstOff(goal.pathTolerance(), Double.POSITIVE_INFINITY)
          .map(
              joint ->
                  Ending.aborted(
                      FollowJointTrajectory.Result.PATH_TOLERANCE_VIOLATED,
                      joint + " is off its path"))
          .orElse(null);
    }
    Optional<String> off = firstOff(goal.goalTolerance(), 0);
    if (off.isEmpty()) {
      return Ending.SUCCEEDED;
    }
    double late = elapsed - Wire.seconds(points.get(points.size() - 1).timeFromStart());
    double allowed = Wire.seconds(goal.goalTimeTolerance());
    return allowed > 0 && late > allowed
        ? Ending.aborted(
            FollowJointTrajectory.Result.GOAL_TOLERANCE_VIOLATED, off.get() + " is late")
        : null;
  }

  private void moveSetPoint(double until) {
    for (; next < goal.trajectory().points().size(); next++) {
      JointTrajectoryPoint point = goal.trajectory().points().get(next);
      double due = Wire.seconds(point.timeFromStart());
      double share = due <= until ? 1 : (until - elapsed) / (due - elapsed);
      for (int i = 0; i < names.size(); i++) {
        desired.merge(
            names.get(i), point.positions().get(i), (at, to) -> to - (to - at) * (1 - share));
      }
      if (due > until) {
        break;
      }
      elapsed = due;
    }
    elapsed = until;
  }

  /**
   * A joint that is further from its set point than its tolerance, which is {@code usual} if the
   * goal gives none.
   */
  private Optional<String> firstOff(List<JointTolerance> tolerances, double usual) {
    return names.stream()
        .filter(
            name ->
                Math.abs(requireNonNull(desired.get(name)) - requireNonNull(world.joints.get(name)))
                    > tolerances.stream()
                        .filter(given -> given.name().equals(name) && given.position() > 0)
                        .mapToDouble(JointTolerance::position)
                        .findFirst()
                        .orElse(usual))
        .findFirst();
  }

  @Override
  public FollowJointTrajectory.Feedback feedback() {
    return FollowJointTrajectory.Feedback.builder()
        .header(endpoints.header(""))
        .jointNames(names)
        .desired(point(desired))
        .actual(point(world.joints))
        .build();
  }

  private JointTrajectoryPoint point(Map<String, Double> positions) {
    return JointTrajectoryPoint.builder()
        .positions(names.stream().map(positions::get).toList())
        .timeFromStart(Wire.duration(elapsed))
        .build();
  }
}
