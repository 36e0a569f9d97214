package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import dev.belay.interfaces.nav2_msgs.SmoothPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.util.List;
import java.util.Optional;

/** The actions that compute a path, and so do not move the robot. */
public final class PlannerActions {
  private static final Input<PoseStamped> GOAL =
      Port.input("goal", PoseStamped.class, "Where the path ends");
  private static final Input<List<PoseStamped>> GOALS =
      Port.listInput("goals", PoseStamped.class, "The poses that the path passes, in order");
  private static final Input<PoseStamped> START =
      Port.input("start", PoseStamped.class, "Where the path starts, if not at the robot");
  private static final Input<Boolean> USE_START =
      Port.input("use_start", Boolean.class, "Whether start counts; by default, if it has a value");
  private static final Input<String> PLANNER_ID =
      Port.input("planner_id", String.class, "The planner's plugin, if the server has several");
  private static final Output<Path> PATH =
      Port.output("path", Path.class, "The path; empty after a failure");
  private static final Input<Path> UNSMOOTHED =
      Port.input("unsmoothed_path", Path.class, "The path to smooth");
  private static final Input<Double> MAX_SMOOTHING =
      Port.input("max_smoothing_duration", Double.class, "Seconds that it may take")
          .withDefault(3.0);
  private static final Input<Boolean> CHECK_COLLISIONS =
      Port.input("check_for_collisions", Boolean.class, "Whether to check the smoothed path")
          .withDefault(false);
  private static final Input<String> SMOOTHER_ID =
      Port.input("smoother_id", String.class, "The smoother's plugin, if the server has several");
  private static final Output<Path> SMOOTHED =
      Port.output("smoothed_path", Path.class, "The smoothed path");
  private static final Output<Double> SMOOTHING_TIME =
      Port.output("smoothing_duration", Double.class, "Seconds that it took");
  private static final Output<Boolean> COMPLETED =
      Port.output("was_completed", Boolean.class, "Whether it finished within its time");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          CodedAction.type(
              "ComputePathToPose",
              "Plans a path to a pose",
              ToPose::new,
              GOAL,
              START,
              USE_START,
              PLANNER_ID,
              PATH),
          CodedAction.type(
              "ComputePathThroughPoses",
              "Plans a path through poses",
              ThroughPoses::new,
              GOALS,
              START,
              PLANNER_ID,
              PATH),
          CodedAction.type(
              "SmoothPath",
              "Smooths a path",
              Smooth::new,
              UNSMOOTHED,
              MAX_SMOOTHING,
              CHECK_COLLISIONS,
              SMOOTHER_ID,
              SMOOTHED,
              SMOOTHING_TIME,
              COMPLETED));

  private PlannerActions() {}

  private abstract static class Planning<G> extends CodedAction<G> {
    Planning(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
      super(config, type, defaultName);
    }

    @Override
    protected final boolean movesRobot() {
      return false;
    }

    @Override
    protected Remainder<G> remainder(G interrupted, Optional<Message> feedback) {
      return new Remainder.Again<>();
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      write(PATH, success ? Path.TYPE.fromMessage(result.getMessage("path")) : Geometry.NO_PATH);
    }
  }

  /** Plans to poses, which stay where they are when the tree plans again. */
  private abstract static class Routing<G> extends Planning<G> {
    private final Transforms transforms;
    private final PoseAnchor anchor;
    private List<PoseStamped> anchored = List.of();

    Routing(NodeConfig config, ActionType<G, ?, ?> type, String defaultName, Input<?> port) {
      super(config, type, defaultName);
      Checks.expect(config, port);
      FrameNeeds.notePoses(config, port);
      transforms = Transforms.onDemand(config);
      anchor = new PoseAnchor(config, transforms);
    }

    /** The poses as the port has them, checked. */
    abstract List<PoseStamped> givenPoses();

    final List<PoseStamped> poses() {
      return anchored;
    }

    @Override
    protected final boolean canBuildGoal() {
      anchored = anchor.anchor(givenPoses()).orElse(List.of());
      if (anchored.isEmpty() && !transforms.isAwaited()) {
        throw new IllegalArgumentException(
            "the goal's frame may move with the robot, and " + transforms.whyUnanswered());
      }
      return !anchored.isEmpty();
    }
  }

  private static final class ToPose extends Routing<ComputePathToPose.Goal> {
    ToPose(NodeConfig config) {
      super(config, ComputePathToPose.TYPE, "compute_path_to_pose", GOAL);
    }

    @Override
    List<PoseStamped> givenPoses() {
      return List.of(Checks.pose(GOAL, read(GOAL)));
    }

    @Override
    protected ComputePathToPose.Goal goal() {
      var goal =
          ComputePathToPose.Goal.builder()
              .goal(poses().get(0))
              .plannerId(readOptional(PLANNER_ID).orElse(""));
      if (readOptional(USE_START).orElse(true)) {
        readOptional(START)
            .ifPresent(start -> goal.start(Checks.pose(START, start)).useStart(true));
      }
      return goal.build();
    }

    /** The path that is there may lead to an older goal. */
    @Override
    protected void afterHalted() {
      write(PATH, Geometry.NO_PATH);
    }
  }

  private static final class ThroughPoses extends Routing<ComputePathThroughPoses.Goal> {
    ThroughPoses(NodeConfig config) {
      super(config, ComputePathThroughPoses.TYPE, "compute_path_through_poses", GOALS);
    }

    @Override
    List<PoseStamped> givenPoses() {
      return Checks.poses(GOALS, read(GOALS));
    }

    @Override
    protected ComputePathThroughPoses.Goal goal() {
      var goal =
          ComputePathThroughPoses.Goal.builder()
              .goals(poses())
              .plannerId(readOptional(PLANNER_ID).orElse(""));
      readOptional(START).ifPresent(start -> goal.start(Checks.pose(START, start)).useStart(true));
      return goal.build();
    }
  }

  private static final class Smooth extends Planning<SmoothPath.Goal> {
    Smooth(NodeConfig config) {
      super(config, SmoothPath.TYPE, "smooth_path");
      Checks.expect(config, UNSMOOTHED);
    }

    @Override
    protected SmoothPath.Goal goal() {
      return new SmoothPath.Goal(
          Checks.path(UNSMOOTHED, read(UNSMOOTHED)),
          readOptional(SMOOTHER_ID).orElse(""),
          Checks.seconds(MAX_SMOOTHING, read(MAX_SMOOTHING)),
          read(CHECK_COLLISIONS));
    }

    /**
     * After a failure it writes nothing, since trees smooth in place and go on with the old path.
     */
    @Override
    void writeOutputs(Message result, boolean success) {
      if (success) {
        SmoothPath.Result smoothed = SmoothPath.TYPE.result().fromMessage(result);
        write(SMOOTHED, smoothed.path());
        write(SMOOTHING_TIME, Checks.inSeconds(smoothed.smoothingDuration()));
        write(COMPLETED, smoothed.wasCompleted());
      }
    }
  }
}
