package dev.belay.nav2.poses;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.nav2.support.WaypointStatuses;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The leaves that answer from the transforms. Each fails without a recent transform, or without a
 * pose to compare.
 */
public final class PoseNode extends Leaf {
  private static final Input<PoseStamped> GOAL =
      Port.input("goal", PoseStamped.class, "The pose to test");
  private static final Input<Double> GOAL_TOLERANCE =
      Port.input(
          "tolerance",
          Double.class,
          "The largest allowed distance, in metres. The default is the ROS parameter"
              + " goal_reached_tol, or else 0.25");
  private static final Input<PoseStamped> REFERENCE =
      Port.input("ref_pose", PoseStamped.class, "One pose");
  private static final Input<PoseStamped> TARGET =
      Port.input("target_pose", PoseStamped.class, "The other pose");
  private static final Input<Double> NEAR_TOLERANCE =
      Port.input("tolerance", Double.class, "The largest allowed distance, in metres")
          .withDefault(0.5);
  private static final Input<String> CHILD = Port.input("child", String.class, "One frame");
  private static final Input<String> PARENT = Port.input("parent", String.class, "The other frame");
  private static final Output<PoseStamped> CURRENT_POSE =
      Port.output("current_pose", PoseStamped.class, "Where the robot is");
  private static final Input<List<PoseStamped>> INPUT_GOALS =
      Port.listInput("input_goals", PoseStamped.class, "The poses to visit");
  private static final Input<Double> RADIUS =
      Port.input(
              "radius",
              Double.class,
              "A pose counts as passed when the robot is within this many metres")
          .withDefault(0.5);
  private static final Output<List<PoseStamped>> OUTPUT_GOALS =
      Port.listOutput("output_goals", PoseStamped.class, "The remaining poses");

  private static final Input<PoseStamped> INPUT_POSE =
      Port.input("input_pose", PoseStamped.class, "The pose, in any frame").required();
  private static final Input<String> TARGET_FRAME =
      Port.input(
          "target_frame",
          String.class,
          "The frame to convert the pose to. The default is the global frame");
  private static final Output<PoseStamped> OUTPUT_POSE =
      Port.output("output_pose", PoseStamped.class, "The same pose in the target frame");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("GoalReached", leaf(PoseNode::goalReached, PoseNode::needRobot))
              .withDescription("Succeeds if the robot is near a pose")
              .withPorts(GOAL, GOAL_TOLERANCE, Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME)
              .withPorts(Transforms.PORTS),
          NodeType.condition("ArePosesNear", leaf(PoseNode::arePosesNear, PoseNode::needBothPoses))
              .withDescription("Succeeds if two poses are near each other")
              .withPorts(REFERENCE, TARGET, NEAR_TOLERANCE, Transforms.GLOBAL_FRAME)
              .withPorts(Transforms.PORTS),
          NodeType.condition(
                  "TransformAvailable",
                  leaf(PoseNode::transformAvailable, PoseNode::needBothFrames))
              .withDescription("Succeeds if recent transforms connect two frames")
              .withPorts(CHILD, PARENT)
              .withPorts(Transforms.PORTS),
          NodeType.action("GetCurrentPose", leaf(PoseNode::currentPose, PoseNode::needRobot))
              .withDescription("Writes where the robot is")
              .withPorts(Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME, CURRENT_POSE)
              .withPorts(Transforms.PORTS),
          NodeType.action(
                  "TransformPose", leaf(PoseNode::transformPose, PoseNode::needPoseInTarget))
              .withDescription("Converts a pose to another frame")
              .withPorts(INPUT_POSE, TARGET_FRAME, OUTPUT_POSE)
              .withPorts(Transforms.PORTS),
          NodeType.action(
                  "RemovePassedGoals", leaf(PoseNode::removePassedGoals, PoseNode::needRobot))
              .withDescription(
                  "Removes the first poses of a list if the robot is near them, but never the last pose")
              .withPorts(
                  INPUT_GOALS,
                  RADIUS,
                  Transforms.GLOBAL_FRAME,
                  Transforms.ROBOT_FRAME,
                  OUTPUT_GOALS)
              .withPorts(WaypointStatuses.PORTS)
              .withPorts(Transforms.PORTS));

  /** A tick's result; empty if a transform is missing. */
  private interface Question {
    Optional<Boolean> ask(PoseNode node);
  }

  private final Question question;
  private final Transforms transforms;
  private final PoseAnchor anchor;
  private final WaypointStatuses statuses;

  private PoseNode(NodeConfig config, Question question, Consumer<NodeConfig> noteNeeds) {
    super(config);
    noteNeeds.accept(config);
    this.question = question;
    transforms = Transforms.listening(config);
    anchor = new PoseAnchor(config, transforms);
    statuses = new WaypointStatuses(config);
  }

  private static Function<NodeConfig, Leaf> leaf(
      Question question, Consumer<NodeConfig> noteNeeds) {
    return config -> new PoseNode(config, question, noteNeeds);
  }

  @Override
  protected Status tick() {
    return question.ask(this).map(Status::of).orElseGet(transforms::unanswered);
  }

  private static void needRobot(NodeConfig node) {
    FrameNeeds.noteRobot(node, Transforms.ROBOT_FRAME);
  }

  private static void needBothPoses(NodeConfig node) {
    FrameNeeds.notePoses(node, REFERENCE);
    FrameNeeds.notePoses(node, TARGET);
  }

  private static void needBothFrames(NodeConfig node) {
    FrameNeeds.note(node, () -> node.read(CHILD), () -> node.read(PARENT));
  }

  private static void needPoseInTarget(NodeConfig node) {
    FrameNeeds.notePoses(node, INPUT_POSE);
    FrameNeeds.note(node, () -> targetFrame(node), () -> targetFrame(node));
  }

  private static String targetFrame(NodeConfig node) {
    return node.isGiven(TARGET_FRAME) ? node.read(TARGET_FRAME) : Transforms.globalFrame(node);
  }

  private String frameOf(PoseStamped pose) {
    String frame = pose.header().frameId();
    return frame.isEmpty() ? Transforms.globalFrame(config()) : frame;
  }

  private Optional<Boolean> goalReached() {
    PoseStamped given = readOptional(GOAL).orElse(null);
    if (given == null) {
      return Optional.of(false);
    }
    double tolerance =
        config().isGiven(GOAL_TOLERANCE)
            ? read(GOAL_TOLERANCE)
            : NavigationParameters.of(config()).goalReachedTolerance();
    return anchor
        .anchor(given)
        .flatMap(
            goal ->
                transforms
                    .robotIn(frameOf(goal))
                    .map(robot -> isWithin(Geometry.distance(robot, goal.pose()), tolerance)));
  }

  private boolean isWithin(double distance, double tolerance) {
    config().showReading(distance);
    return distance <= tolerance;
  }

  private Optional<Boolean> arePosesNear() {
    PoseStamped one = readOptional(REFERENCE).orElse(null);
    PoseStamped other = readOptional(TARGET).orElse(null);
    if (one == null || other == null) {
      return Optional.of(false);
    }
    boolean sameFrame = frameOf(one).equals(frameOf(other));
    String common = sameFrame ? frameOf(one) : Transforms.globalFrame(config());
    Optional<Pose> first = placeIn(common, one);
    Optional<Pose> second = placeIn(common, other);
    return first.flatMap(
        a -> second.map(b -> isWithin(Geometry.distance(a, b), read(NEAR_TOLERANCE))));
  }

  private Optional<Pose> placeIn(String reference, PoseStamped pose) {
    return transforms
        .find(frameOf(pose), reference)
        .map(frame -> Geometry.compose(frame, pose.pose()));
  }

  private Optional<Boolean> transformAvailable() {
    return transforms.find(read(CHILD), read(PARENT)).map(found -> true);
  }

  private Optional<Boolean> currentPose() {
    Header header =
        Geometry.header(config().service(RosContext.class), Transforms.globalFrame(config()));
    Optional<Pose> robot = transforms.robotIn(header.frameId());
    robot.ifPresent(pose -> write(CURRENT_POSE, new PoseStamped(header, pose)));
    return robot.map(found -> true);
  }

  private Optional<Boolean> transformPose() {
    PoseStamped given = read(INPUT_POSE);
    if (given.header().frameId().isBlank()) {
      // A guessed frame could turn a wrong place into a goal that looks valid.
      throw new IllegalArgumentException("input_pose has no frame");
    }
    Header header = Geometry.header(config().service(RosContext.class), targetFrame(config()));
    Optional<Pose> moved = placeIn(header.frameId(), given);
    moved.ifPresent(pose -> write(OUTPUT_POSE, new PoseStamped(header, pose)));
    return moved.map(found -> true);
  }

  private Optional<Boolean> removePassedGoals() {
    List<PoseStamped> goals =
        anchor.anchor(readOptional(INPUT_GOALS).orElse(List.of())).orElse(null);
    if (goals == null) {
      return Optional.empty();
    }
    int passed = 0;
    for (; passed < goals.size() - 1; passed++) {
      PoseStamped goal = goals.get(passed);
      Optional<Pose> robot = transforms.robotIn(frameOf(goal));
      if (robot.isEmpty()) {
        return Optional.empty();
      }
      if (!(Geometry.distance(robot.get(), goal.pose()) <= read(RADIUS))) {
        break;
      }
    }
    int firstLeft = passed;
    statuses.mark(goals, index -> index < firstLeft, WaypointStatus.COMPLETED);
    write(OUTPUT_GOALS, List.copyOf(goals.subList(passed, goals.size())));
    return Optional.of(true);
  }

  @Override
  protected Status onResume() {
    return tick();
  }
}
