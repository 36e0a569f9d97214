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
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The leaves that answer from the transforms. Without a fresh one, or a pose to compare, each
 * fails.
 */
public final class PoseNodes {
  private static final Input<PoseStamped> GOAL = Port.input("goal", PoseStamped.class, "The place");
  private static final Input<Double> GOAL_TOLERANCE =
      Port.input(
          "tolerance", Double.class, "Metres; by default the parameter goal_reached_tol, or 0.25");
  private static final Input<PoseStamped> REFERENCE =
      Port.input("ref_pose", PoseStamped.class, "One pose");
  private static final Input<PoseStamped> TARGET =
      Port.input("target_pose", PoseStamped.class, "The other pose");
  private static final Input<Double> NEAR_TOLERANCE =
      Port.input("tolerance", Double.class, "Metres").withDefault(0.5);
  private static final Input<String> CHILD = Port.input("child", String.class, "One frame");
  private static final Input<String> PARENT = Port.input("parent", String.class, "The other frame");
  private static final Output<PoseStamped> CURRENT_POSE =
      Port.output("current_pose", PoseStamped.class, "Where the robot is");
  private static final Input<List<PoseStamped>> INPUT_GOALS =
      Port.listInput("input_goals", PoseStamped.class, "The poses to visit");
  private static final Input<Double> RADIUS =
      Port.input("radius", Double.class, "Metres within which a pose is passed").withDefault(0.5);
  private static final Output<List<PoseStamped>> OUTPUT_GOALS =
      Port.listOutput("output_goals", PoseStamped.class, "Those that are left");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("GoalReached", leaf(PoseNodes::goalReached, PoseNodes::needRobot))
              .withDescription("Whether the robot is near a place")
              .withPorts(GOAL, GOAL_TOLERANCE, Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME)
              .withPorts(Transforms.PORTS),
          NodeType.condition(
                  "ArePosesNear",
                  leaf(
                      (node, transforms, anchor) -> arePosesNear(node, transforms),
                      PoseNodes::needBothPoses))
              .withDescription("Whether two poses are near each other")
              .withPorts(REFERENCE, TARGET, NEAR_TOLERANCE, Transforms.GLOBAL_FRAME)
              .withPorts(Transforms.PORTS),
          NodeType.condition(
                  "TransformAvailable",
                  leaf(
                      (node, transforms, anchor) -> transformAvailable(node, transforms),
                      node ->
                          FrameNeeds.note(node, () -> node.read(CHILD), () -> node.read(PARENT))))
              .withDescription("Whether fresh transforms join two frames")
              .withPorts(CHILD, PARENT)
              .withPorts(Transforms.PORTS),
          NodeType.action(
                  "GetCurrentPose",
                  leaf(
                      (node, transforms, anchor) -> currentPose(node, transforms),
                      PoseNodes::needRobot))
              .withDescription("Writes where the robot is")
              .withPorts(Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME, CURRENT_POSE)
              .withPorts(Transforms.PORTS),
          NodeType.action(
                  "RemovePassedGoals", leaf(PoseNodes::removePassedGoals, PoseNodes::needRobot))
              .withDescription("Drops the leading poses that the robot is near, but never the last")
              .withPorts(
                  INPUT_GOALS,
                  RADIUS,
                  Transforms.GLOBAL_FRAME,
                  Transforms.ROBOT_FRAME,
                  OUTPUT_GOALS)
              .withPorts(Transforms.PORTS));

  /** A tick's result; empty if a transform is missing. */
  private interface Question {
    Optional<Boolean> ask(NodeConfig node, Transforms transforms, PoseAnchor anchor);
  }

  private PoseNodes() {}

  private static Function<NodeConfig, Leaf> leaf(
      Question question, Consumer<NodeConfig> noteNeeds) {
    return config -> {
      noteNeeds.accept(config);
      return new Leaf(config) {
        private final Transforms transforms = Transforms.listening(config);
        private final PoseAnchor anchor = new PoseAnchor(config, transforms);

        @Override
        protected Status tick() {
          return question
              .ask(config, transforms, anchor)
              .map(Status::of)
              .orElseGet(transforms::unanswered);
        }
      };
    };
  }

  private static void needRobot(NodeConfig node) {
    FrameNeeds.noteRobot(node, Transforms.ROBOT_FRAME);
  }

  private static void needBothPoses(NodeConfig node) {
    FrameNeeds.notePoses(node, REFERENCE);
    FrameNeeds.notePoses(node, TARGET);
  }

  private static String frameOf(NodeConfig node, PoseStamped pose) {
    String frame = pose.header().frameId();
    return frame.isEmpty() ? Transforms.globalFrame(node) : frame;
  }

  private static Optional<Boolean> goalReached(
      NodeConfig node, Transforms transforms, PoseAnchor anchor) {
    PoseStamped given = node.readOptional(GOAL).orElse(null);
    if (given == null) {
      return Optional.of(false);
    }
    double tolerance =
        node.isGiven(GOAL_TOLERANCE)
            ? node.read(GOAL_TOLERANCE)
            : NavigationParameters.of(node).goalReachedTolerance();
    return anchor
        .anchor(given)
        .flatMap(
            goal ->
                transforms
                    .robotIn(frameOf(node, goal))
                    .map(robot -> Geometry.distance(robot, goal.pose()) <= tolerance));
  }

  private static Optional<Boolean> arePosesNear(NodeConfig node, Transforms transforms) {
    PoseStamped one = node.readOptional(REFERENCE).orElse(null);
    PoseStamped other = node.readOptional(TARGET).orElse(null);
    if (one == null || other == null) {
      return Optional.of(false);
    }
    boolean sameFrame = frameOf(node, one).equals(frameOf(node, other));
    String common = sameFrame ? frameOf(node, one) : Transforms.globalFrame(node);
    List<Pose> both =
        Stream.of(one, other)
            .flatMap(
                pose ->
                    transforms
                        .find(frameOf(node, pose), common)
                        .map(frame -> Geometry.compose(frame, pose.pose()))
                        .stream())
            .toList();
    return both.size() < 2
        ? Optional.empty()
        : Optional.of(Geometry.distance(both.get(0), both.get(1)) <= node.read(NEAR_TOLERANCE));
  }

  private static Optional<Boolean> transformAvailable(NodeConfig node, Transforms transforms) {
    return transforms.find(node.read(CHILD), node.read(PARENT)).map(found -> true);
  }

  private static Optional<Boolean> currentPose(NodeConfig node, Transforms transforms) {
    Header header = Geometry.header(node.service(RosContext.class), Transforms.globalFrame(node));
    Optional<Pose> robot = transforms.robotIn(header.frameId());
    robot.ifPresent(pose -> node.write(CURRENT_POSE, new PoseStamped(header, pose)));
    return robot.map(found -> true);
  }

  private static Optional<Boolean> removePassedGoals(
      NodeConfig node, Transforms transforms, PoseAnchor anchor) {
    List<PoseStamped> goals =
        anchor.anchor(node.readOptional(INPUT_GOALS).orElse(List.of())).orElse(null);
    if (goals == null) {
      return Optional.empty();
    }
    int passed = 0;
    for (; passed < goals.size() - 1; passed++) {
      PoseStamped goal = goals.get(passed);
      Optional<Pose> robot = transforms.robotIn(frameOf(node, goal));
      if (robot.isEmpty()) {
        return Optional.empty();
      }
      if (!(Geometry.distance(robot.get(), goal.pose()) <= node.read(RADIUS))) {
        break;
      }
    }
    node.write(OUTPUT_GOALS, List.copyOf(goals.subList(passed, goals.size())));
    return Optional.of(true);
  }
}
