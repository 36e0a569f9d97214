package dev.belay.sim.robot;

import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.Optional;

/** Converts between the simulation's values and ROS messages. */
final class Wire {
  static final String MAP = "map";
  static final String ODOM = "odom";
  static final String FOOTPRINT = "base_footprint";
  static final String BASE = "base_link";

  private Wire() {}

  /** Where a pose is on the map; empty if its frame is unknown or a number is not finite. */
  static Optional<PlanarPose> locate(String frame, Pose pose, PlanarPose robot) {
    double yaw = Geometry.yaw(pose.orientation());
    var planar = new PlanarPose(pose.position().x(), pose.position().y(), yaw);
    if (!Double.isFinite(planar.x() + planar.y() + yaw)) {
      return Optional.empty();
    }
    return switch (frame) {
      case MAP, ODOM -> Optional.of(planar);
      case FOOTPRINT, BASE -> Optional.of(robot.compose(planar));
      default -> Optional.empty();
    };
  }

  /** Empty if any of the poses cannot be located. */
  static Optional<List<PlanarPose>> locate(List<PoseStamped> poses, PlanarPose robot) {
    List<PlanarPose> located =
        poses.stream()
            .flatMap(pose -> locate(pose.header().frameId(), pose.pose(), robot).stream())
            .toList();
    return located.size() == poses.size() ? Optional.of(located) : Optional.empty();
  }

  /**
   * Uses the path's own frame, as Nav2 does, since Nav2's planners leave the poses' frames empty.
   */
  static Optional<List<PlanarPose>> locate(Path path, PlanarPose robot) {
    return locate(
        path.poses().stream().map(pose -> new PoseStamped(path.header(), pose.pose())).toList(),
        robot);
  }

  /** The poses of a goal, which are a plain list before Kilted. */
  static List<PoseStamped> either(List<PoseStamped> list, Goals message) {
    return list.isEmpty() ? message.goals() : list;
  }

  static Pose pose(PlanarPose pose) {
    double half = pose.yaw() / 2;
    return new Pose(
        new Point(pose.x(), pose.y(), 0), new Quaternion(0, 0, Math.sin(half), Math.cos(half)));
  }

  static Path path(Header header, List<PlanarPose> poses) {
    return new Path(header, poses.stream().map(at -> new PoseStamped(header, pose(at))).toList());
  }

  static List<PoseStamped> onMap(List<PlanarPose> poses) {
    return path(Header.builder().frameId(MAP).build(), poses).poses();
  }

  static double seconds(Duration time) {
    return time.sec() + time.nanosec() / 1e9;
  }

  static Duration duration(double seconds) {
    return new Duration((int) seconds, (long) (seconds % 1 * 1e9));
  }
}
