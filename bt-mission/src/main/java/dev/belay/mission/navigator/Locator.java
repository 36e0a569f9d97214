package dev.belay.mission.navigator;

import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.mission.BelayNode;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.TransformListener;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Where the robot and its goals are in the global frame. Thread-safe. */
final class Locator implements AutoCloseable {
  /** As for the nodes of a tree. */
  private static final Duration MAX_AGE = Duration.ofSeconds(5);

  /** A little more than Nav2's goal checkers allow by default. */
  private static final double ARRIVED_RADIANS = 0.3;

  private final BelayNode node;
  private final TransformListener transforms;

  Locator(BelayNode node) {
    this.node = node;
    transforms = TransformListener.open(node.ros(), node.treeOptions().build().clock());
  }

  private NavigationParameters parameters() {
    return node.services().parameters().navigation();
  }

  Optional<PoseStamped> robot() {
    String global = parameters().globalFrame();
    return find(parameters().robotBaseFrame())
        .map(pose -> new PoseStamped(Geometry.header(node.ros(), global), pose));
  }

  private Optional<Pose> find(String frame) {
    return transforms.find(
        frame,
        parameters().globalFrame(),
        Collections.max(List.of(MAX_AGE, parameters().transformTolerance())));
  }

  /**
   * Moves a goal's poses into the global frame.
   *
   * @throws IllegalArgumentException if it is not known where one of them is, or the robot
   */
  List<PoseStamped> fix(List<PoseStamped> poses) {
    require(parameters().robotBaseFrame());
    return poses.stream()
        .map(
            pose ->
                new PoseStamped(
                    new Header(pose.header().stamp(), parameters().globalFrame()),
                    Geometry.compose(require(pose.header().frameId()), pose.pose())))
        .toList();
  }

  private Pose require(String frame) {
    return find(frame)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "/tf has no fresh transform from "
                        + parameters().globalFrame()
                        + " to \""
                        + frame
                        + "\""));
  }

  boolean isRobotAt(PoseStamped goal) {
    return robot()
        .filter(
            robot ->
                Geometry.distance(robot, goal) <= parameters().goalReachedTolerance()
                    && Geometry.angle(robot.pose().orientation(), goal.pose().orientation())
                        <= ARRIVED_RADIANS)
        .isPresent();
  }

  @Override
  public void close() {
    transforms.close();
  }
}
