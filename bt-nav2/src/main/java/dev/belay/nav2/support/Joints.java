package dev.belay.nav2.support;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.ros2.text.Angles;
import java.util.List;
import java.util.Set;

/**
 * The ports that name joints and their positions, and what must hold of them, as in {@link Checks}.
 */
public final class Joints {
  /** The port {@code joints}. */
  public static final Input<List<String>> NAMES =
      Port.listInput("joints", String.class, "The joints' names: shoulder;elbow");

  /** The port {@code positions}, whose items may have a unit. */
  public static final Input<List<Object>> POSITIONS =
      Port.listInput(
          "positions",
          Object.class,
          "The target of each joint, in radians or metres, or with a unit such as 90deg");

  private Joints() {}

  /** At load: refuses a literal that is no list of angles or lengths. */
  public static void checkAtLoad(NodeConfig config, Input<List<Object>> port) {
    if (config.isGiven(port)) {
      config.checkAtLoad(port, values -> values.forEach(Angles::spin));
    }
  }

  /** Reads {@link #NAMES}. */
  public static List<String> names(NodeConfig config) {
    return distinct(NAMES, config.read(NAMES).stream().map(String::strip).toList());
  }

  /** Reads {@link #POSITIONS}, in radians or metres. */
  public static List<Double> positions(NodeConfig config, List<String> joints) {
    return onePerJoint(POSITIONS, "positions", values(config, POSITIONS), joints);
  }

  /** Reads a list of angles or lengths. */
  public static List<Double> values(NodeConfig config, Input<List<Object>> port) {
    return config.read(port).stream().map(Angles::spin).toList();
  }

  /** It has points, in order of time, with a finite value for each joint. */
  public static JointTrajectory trajectory(Port<?> port, JointTrajectory trajectory) {
    List<String> joints = distinct(port, trajectory.jointNames());
    if (trajectory.points().isEmpty()) {
      throw new IllegalArgumentException(port + " has no points");
    }
    double previous = -1;
    for (JointTrajectoryPoint point : trajectory.points()) {
      // A controller may be commanded by any of the four, so each may be empty, but not all.
      List<List<Double>> lists =
          List.of(point.positions(), point.velocities(), point.accelerations(), point.effort());
      if (lists.stream().allMatch(List::isEmpty)) {
        throw new IllegalArgumentException(port + " has a point with no positions");
      }
      lists.stream()
          .filter(list -> !list.isEmpty())
          .forEach(list -> onePerJoint(port, "values in a point", list, joints));
      double time = Checks.inSeconds(point.timeFromStart());
      if (time < 0 || time <= previous) {
        throw new IllegalArgumentException("the times of " + port + " must increase, from 0 up");
      }
      previous = time;
    }
    return trajectory;
  }

  private static List<String> distinct(Port<?> port, List<String> joints) {
    if (joints.isEmpty() || joints.contains("") || Set.copyOf(joints).size() < joints.size()) {
      throw new IllegalArgumentException(port + " must name each joint once, not " + joints);
    }
    return joints;
  }

  /** As many as there are joints, and all finite. */
  public static List<Double> onePerJoint(
      Port<?> port, String what, List<Double> values, List<String> joints) {
    if (values.size() != joints.size()) {
      throw new IllegalArgumentException(
          "there are %d joints but %d %s; lists are separated by ;"
              .formatted(joints.size(), values.size(), what));
    }
    values.forEach(value -> Checks.finite(port, value));
    return values;
  }
}
