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
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts out the stretch of a path that is around the robot. */
public final class TruncatePathLocal extends Leaf {
  private static final Input<Double> FORWARD =
      Port.input("distance_forward", Double.class, "Metres of path to keep ahead").withDefault(8.0);
  private static final Input<Double> BACKWARD =
      Port.input("distance_backward", Double.class, "Metres of path to keep behind")
          .withDefault(4.0);
  private static final Input<String> ROBOT_FRAME =
      Port.input(
          "robot_frame",
          String.class,
          "The robot's frame; by default the parameter robot_base_frame, or base_link");
  private static final Input<Double> TRANSFORM_TOLERANCE =
      Port.input(
          "transform_tolerance",
          Double.class,
          "The least seconds that a transform is awaited and fresh; by default the parameter");
  private static final Input<PoseStamped> POSE =
      Port.input("pose", PoseStamped.class, "A pose in the path's frame, in place of the robot's");
  private static final Input<Double> ANGLE_WEIGHT =
      Port.input("angular_distance_weight", Double.class, "Metres that a radian counts as")
          .withDefault(0.0);
  private static final Input<Double> SEARCH =
      Port.input(
          "max_robot_pose_search_dist",
          Double.class,
          "Metres to search on from the last match; by default all");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("TruncatePathLocal", TruncatePathLocal::new)
          .withDescription("Cuts out the stretch of a path around the robot")
          .withPorts(PathActions.INPUT, FORWARD, BACKWARD, ROBOT_FRAME, TRANSFORM_TOLERANCE, POSE)
          .withPorts(ANGLE_WEIGHT, SEARCH, PathActions.OUTPUT)
          .withPorts(Transforms.PORTS);

  private final Transforms transforms;
  private Path path = Geometry.NO_PATH;
  private int nearest;

  private TruncatePathLocal(NodeConfig config) {
    super(config);
    transforms =
        config
            .readOptional(TRANSFORM_TOLERANCE)
            .map(seconds -> Transforms.listening(config, Duration.ofNanos((long) (seconds * 1e9))))
            .orElseGet(() -> Transforms.listening(config));
    if (!config.isGiven(POSE)) {
      FrameNeeds.noteRobot(config, ROBOT_FRAME);
    }
  }

  @Override
  protected Status tick() {
    Path given = readOptional(PathActions.INPUT).orElse(Geometry.NO_PATH);
    double search = readOptional(SEARCH).orElse(Double.POSITIVE_INFINITY);
    if (!Double.isFinite(search) || !given.equals(path)) {
      nearest = 0;
    }
    path = given;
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
                        Transforms.robotFrame(config(), ROBOT_FRAME), path.header().frameId()));
    if (robot.isEmpty()) {
      return transforms.unanswered();
    }
    double weight = read(ANGLE_WEIGHT);
    nearest =
        IntStream.rangeClosed(nearest, reach(search, 1))
            .boxed()
            .min(
                Comparator.comparingDouble(
                    i -> gap(robot.get(), path.poses().get(i).pose(), weight)))
            .orElseThrow();
    List<PoseStamped> stretch =
        path.poses().subList(reach(read(BACKWARD), -1), reach(read(FORWARD), 1) + 1);
    write(PathActions.OUTPUT, new Path(path.header(), stretch));
    return Status.SUCCESS;
  }

  private static double gap(Pose a, Pose b, double angleWeight) {
    return Math.hypot(
        Geometry.distance(a, b), angleWeight * Geometry.angle(a.orientation(), b.orientation()));
  }

  /** The furthest index within so much path of the nearest pose, in a direction. */
  private int reach(double metres, int direction) {
    List<PoseStamped> poses = path.poses();
    int index = nearest;
    double length = 0;
    for (int next = index + direction; next >= 0 && next < poses.size(); next += direction) {
      length += Geometry.distance(poses.get(index), poses.get(next));
      if (length > metres) {
        break;
      }
      index = next;
    }
    return index;
  }

  @Override
  protected Status onResume() {
    return tick();
  }
}
