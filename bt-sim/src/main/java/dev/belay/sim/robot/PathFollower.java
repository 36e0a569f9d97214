package dev.belay.sim.robot;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.TrackingFeedback;
import dev.belay.interfaces.std_msgs.Header;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Steers the base along a path, turning on the spot at sharp corners and at the end. */
final class PathFollower {
  private static final double LOOK_AHEAD = 0.2;
  private static final double ARRIVED_METRES = 0.03;
  private static final double ARRIVED_RADIANS = 0.02;
  private static final double DRIVE_WITHIN_RADIANS = 0.4;
  private static final double STAND_OFF = 0.25;
  private static final double PATIENCE_SECONDS = 2;

  private final World world;
  private final List<PlanarPose> path;

  /** For each pose, the length of the path from there on. */
  private final double[] toGo;

  private int target;
  private boolean arrived;

  PathFollower(World world, List<PlanarPose> path) {
    this.world = world;
    this.path = path;
    toGo = new double[path.size()];
    for (int i = path.size() - 2; i >= 0; i--) {
      toGo[i] = toGo[i + 1] + path.get(i).distanceTo(path.get(i + 1));
    }
    // The first of the nearest poses, since a path may pass one place twice.
    PlanarPose robot = world.base.pose;
    double nearest = path.stream().mapToDouble(robot::distanceTo).min().orElseThrow();
    while (robot.distanceTo(path.get(target)) > nearest + LOOK_AHEAD / 2) {
      target++;
    }
  }

  /** Returns null until it stands at the end, or has given up. */
  @Nullable Ending step(double seconds) {
    Base base = world.base;
    int last = path.size() - 1;
    while (target < last && base.pose.distanceTo(path.get(target)) < LOOK_AHEAD) {
      target++;
    }
    arrived |= target == last && base.pose.distanceTo(path.get(last)) < ARRIVED_METRES;
    if (arrived) {
      double turn = base.pose.turnTo(path.get(last).yaw());
      if (Math.abs(turn) > ARRIVED_RADIANS) {
        base.command(0, Base.approachTurnRate(turn));
        return null;
      }
      return base.isStill() ? Ending.SUCCEEDED : null;
    }
    if (world.faults.contains(Fault.BLOCKED_PATH)
        || blockedWithin(STAND_OFF).findAny().isPresent()) {
      base.blockedSeconds += seconds;
      if (base.blockedSeconds < PATIENCE_SECONDS) {
        return null;
      }
      base.blockedSeconds = 0;
      return Ending.aborted(FollowPath.Result.FAILED_TO_MAKE_PROGRESS, "the path is blocked");
    }
    base.blockedSeconds = 0;
    double turn = base.pose.turnTo(base.pose.bearingOf(path.get(target)));
    double speed =
        Math.abs(turn) < DRIVE_WITHIN_RADIANS ? Base.approachSpeed(remaining(), Base.TOP_SPEED) : 0;
    base.command(speed, Base.approachTurnRate(turn));
    return null;
  }

  double remaining() {
    return world.base.pose.distanceTo(path.get(target)) + toGo[target];
  }

  /** The indices of the poses in the next stretch that are blocked on the map. */
  IntStream blockedWithin(double metres) {
    return IntStream.range(target, path.size())
        .takeWhile(i -> toGo[target] - toGo[i] <= metres)
        .filter(i -> !world.map.isFree(path.get(i)));
  }

  /** The robot's position relative to the nearest of the path's segments around its target. */
  TrackingFeedback tracking(Header header) {
    PlanarPose robot = world.base.pose;
    int nearest = target;
    while (nearest > 0
        && robot.distanceTo(path.get(nearest - 1)) <= robot.distanceTo(path.get(nearest))) {
      nearest--;
    }
    PlanarPose from = path.get(Math.max(0, Math.min(nearest, path.size() - 2)));
    double direction = from.bearingOf(path.get(Math.min(nearest + 1, path.size() - 1)));
    double toTheLeft = robot.distanceTo(from) * Math.sin(from.bearingOf(robot) - direction);
    return new TrackingFeedback(
        header,
        (float) toTheLeft,
        (float) robot.turnTo(direction),
        nearest,
        new PoseStamped(header, Wire.pose(robot)),
        (float) robot.distanceTo(path.get(path.size() - 1)),
        (float) Math.abs(world.base.speed),
        (float) remaining());
  }

  /** The pose that it is steering for, and those that follow. */
  List<PlanarPose> ahead() {
    return path.subList(target, path.size());
  }
}
