package dev.belay.nav2.poses;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.time.Duration;
import java.util.Optional;

/** Cuts out the stretch of a path that is around the robot. */
public final class TruncatePathLocal extends Leaf {
  private static final Input<Double> FORWARD =
      Port.input(
              "distance_forward",
              Double.class,
              "Metres of path to keep ahead. On Lyrical, -1 keeps all")
          .withDefault(8.0);
  private static final Input<Double> BACKWARD =
      Port.input("distance_backward", Double.class, "Metres of path to keep behind")
          .withDefault(4.0);
  private static final Input<String> ROBOT_FRAME =
      Port.input(
          "robot_frame",
          String.class,
          "The same as robot_base_frame. Trees before Lyrical use this name");
  private static final Input<Double> TRANSFORM_TOLERANCE =
      Port.input(
          "transform_tolerance",
          Double.class,
          "The node waits at least this many seconds for a transform, which also stays"
              + " valid at least this long. The default is the ROS parameter of this name");
  private static final Input<PoseStamped> POSE =
      Port.input(
          "pose",
          PoseStamped.class,
          "A pose in the path's frame, to use instead of the robot's pose");
  private static final Input<Double> ANGLE_WEIGHT =
      Port.input(
              "angular_distance_weight",
              Double.class,
              "How many metres of distance one radian of angle counts as")
          .withDefault(0.0);
  private static final Input<Double> SEARCH =
      Port.input(
          "max_robot_pose_search_dist",
          Double.class,
          "How many metres of path to search for the robot, from its last position. The"
              + " default is all");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("TruncatePathLocal", TruncatePathLocal::new)
          .withDescription("Keeps only the part of a path around the robot")
          .withPorts(PathActions.INPUT, FORWARD, BACKWARD, Transforms.ROBOT_FRAME, ROBOT_FRAME)
          .withPorts(TRANSFORM_TOLERANCE, POSE)
          .withPorts(ANGLE_WEIGHT, SEARCH, PathActions.OUTPUT)
          .withPorts(Transforms.PORTS);

  private final Transforms transforms;
  private final Input<String> robotFrame;
  private final PathCursor cursor = new PathCursor();

  private TruncatePathLocal(NodeConfig config) {
    super(config);
    transforms =
        config
            .readOptional(TRANSFORM_TOLERANCE)
            .map(seconds -> Transforms.listening(config, Duration.ofNanos((long) (seconds * 1e9))))
            .orElseGet(() -> Transforms.listening(config));
    robotFrame = config.isGiven(ROBOT_FRAME) ? ROBOT_FRAME : Transforms.ROBOT_FRAME;
    if (config.isGiven(ROBOT_FRAME) && config.isGiven(Transforms.ROBOT_FRAME)) {
      config.reportError("gives both robot_frame and robot_base_frame", "keep one of them");
    }
    if (!config.isGiven(POSE)) {
      FrameNeeds.noteRobot(config, robotFrame);
    }
  }

  @Override
  protected Status tick() {
    Path path = readOptional(PathActions.INPUT).orElse(Geometry.NO_PATH);
    if (path.poses().isEmpty()) {
      write(PathActions.OUTPUT, path);
      return Status.SUCCESS;
    }
    Optional<Pose> robot =
        readOptional(POSE)
            .map(PoseStamped::pose)
            .or(
                () ->
                    transforms.find(
                        Transforms.robotFrame(config(), robotFrame), path.header().frameId()));
    if (robot.isEmpty()) {
      return transforms.unanswered();
    }
    double weight = read(ANGLE_WEIGHT);
    cursor.seek(
        path,
        readOptional(SEARCH).orElse(Double.POSITIVE_INFINITY),
        pose -> gap(robot.get(), pose, weight));
    double ahead = read(FORWARD);
    boolean endless = ahead < 0 && Release.of(config()).takesNegativeAsEndless();
    write(
        PathActions.OUTPUT,
        cursor.around(read(BACKWARD), endless ? Double.POSITIVE_INFINITY : ahead));
    return Status.SUCCESS;
  }

  private static double gap(Pose a, Pose b, double angleWeight) {
    return Math.hypot(
        Geometry.distance(a, b), angleWeight * Geometry.angle(a.orientation(), b.orientation()));
  }

  @Override
  protected Status onResume() {
    return tick();
  }
}
