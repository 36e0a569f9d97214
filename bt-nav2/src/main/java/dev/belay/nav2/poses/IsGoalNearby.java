package dev.belay.nav2.poses;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;

/** Whether little of a path is left ahead of the robot. */
public final class IsGoalNearby extends Leaf {
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path. Without a path, the node fails");
  private static final Input<Double> THRESHOLD =
      Port.input(
              "proximity_threshold",
              Double.class,
              "The goal is near if less than this many metres of path are left")
          .withDefault(1.0);
  private static final Input<Double> SEARCH =
      Port.input(
              "max_robot_pose_search_dist",
              Double.class,
              "How many metres of path to search for the robot, from its last position; -1 for all")
          .withDefault(-1.0);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.condition("IsGoalNearby", IsGoalNearby::new)
          .withDescription(
              "Succeeds if the robot is near the end of a path, measured along the path")
          .withPorts(PATH, THRESHOLD, SEARCH, Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME)
          .withPorts(Transforms.PORTS);

  private final Transforms transforms;
  private final PathCursor cursor = new PathCursor();

  private IsGoalNearby(NodeConfig config) {
    super(config);
    transforms = Transforms.listening(config);
    FrameNeeds.noteRobot(config, Transforms.ROBOT_FRAME);
  }

  @Override
  protected Status tick() {
    Path path = readOptional(PATH).orElse(Geometry.NO_PATH);
    if (path.poses().isEmpty()) {
      return Status.FAILURE;
    }
    String frame = path.header().frameId();
    Pose robot =
        transforms.robotIn(frame.isEmpty() ? Transforms.globalFrame(config()) : frame).orElse(null);
    if (robot == null) {
      return transforms.unanswered();
    }
    double search = read(SEARCH);
    cursor.seek(
        path,
        search < 0 ? Double.POSITIVE_INFINITY : search,
        pose -> Geometry.distance(robot, pose));
    return Status.of(Geometry.length(cursor.around(0, Double.POSITIVE_INFINITY)) < read(THRESHOLD));
  }
}
