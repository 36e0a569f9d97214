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
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.stream.Stream;

/** The actions that compute a path, and so do not move the robot. */
public final class PlannerActions {
  private static final Input<PoseStamped> GOAL =
      Port.input("goal", PoseStamped.class, "Where the path ends");
  private static final Input<List<PoseStamped>> GOALS =
      Port.listInput("goals", PoseStamped.class, "The poses that the path passes, in order");
  private static final Input<List<PoseStamped>> VIAPOINTS =
      Port.listInput(
          "viapoints", PoseStamped.class, "Poses to pass on the way. Needs Lyrical or later");
  private static final Input<PoseStamped> START =
      Port.input(
          "start", PoseStamped.class, "Where the path starts. The default is the robot's pose");
  private static final Input<Boolean> USE_START =
      Port.input(
          "use_start",
          Boolean.class,
          "Whether to use the port start. The default is true if start has a value");
  private static final Input<String> PLANNER_ID =
      Port.input("planner_id", String.class, "The planner's plugin, if the server has several");
  private static final Output<Path> PATH =
      Port.output("path", Path.class, "The path; empty after a failure");
  private static final Output<Integer> LAST_REACHED =
      Port.output(
          "last_reached_index",
          Integer.class,
          "The index of the last goal that a partial path reaches; -1 if the path is"
              + " complete or empty");
  private static final Input<Path> UNSMOOTHED =
      Port.input("unsmoothed_path", Path.class, "The path to smooth");
  private static final Input<Double> MAX_SMOOTHING =
      Port.input("max_smoothing_duration", Double.class, "The time limit in seconds")
          .withDefault(3.0);
  private static final Input<Boolean> CHECK_COLLISIONS =
      Port.input("check_for_collisions", Boolean.class, "Whether to check the smoothed path")
          .withDefault(false);
  private static final Input<String> SMOOTHER_ID =
      Port.input("smoother_id", String.class, "The smoother's plugin, if the server has several");
  private static final Output<Path> SMOOTHED =
      Port.output("smoothed_path", Path.class, "The smoothed path");
  private static final Output<Double> SMOOTHING_TIME =
      Port.output("smoothing_duration", Double.class, "How many seconds the smoothing took");
  private static final Output<Boolean> COMPLETED =
      Port.output(
          "was_completed", Boolean.class, "Whether the smoothing finished within the time limit");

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
              VIAPOINTS,
              PLANNER_ID,
              PATH),
          CodedAction.type(
              "ComputePathThroughPoses",
              "Plans a path through poses",
              ThroughPoses::new,
              GOALS,
              START,
              PLANNER_ID,
              PATH,
              LAST_REACHED),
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

  private static void checkPorts(NodeConfig config, Input<?> destination) {
    Checks.expect(config, destination);
    Checks.allowUnselected(config, PLANNER_ID);
    FrameNeeds.notePoses(config, destination);
  }

  private static Path pathIn(Message result, boolean success) {
    return success ? Path.TYPE.fromMessage(result.getMessage("path")) : Geometry.NO_PATH;
  }

  private static final class ToPose extends PlanningAction<ComputePathToPose.Goal> {
    ToPose(NodeConfig config) {
      super(config, ComputePathToPose.TYPE, "compute_path_to_pose");
      checkPorts(config, GOAL);
      FrameNeeds.notePoses(config, VIAPOINTS);
    }

    @Override
    List<PoseStamped> givenPoses() {
      Stream<PoseStamped> via =
          readOptional(VIAPOINTS).orElse(List.of()).stream()
              .map(pose -> Checks.pose(VIAPOINTS, pose));
      return Stream.concat(Stream.of(Checks.pose(GOAL, read(GOAL))), via).toList();
    }

    @Override
    protected ComputePathToPose.Goal goal() {
      var goal =
          ComputePathToPose.Goal.builder()
              .goal(poses().get(0))
              .viapoints(poses().subList(1, poses().size()))
              .plannerId(readOptional(PLANNER_ID).orElse(""));
      if (readOptional(USE_START).orElse(true)) {
        readOptional(START)
            .ifPresent(start -> goal.start(Checks.pose(START, start)).useStart(true));
      }
      return goal.build();
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      write(PATH, pathIn(result, success));
    }

    /** The path on the blackboard may lead to an older goal. */
    @Override
    protected void afterHalted() {
      write(PATH, Geometry.NO_PATH);
    }
  }

  private static final class ThroughPoses extends PlanningAction<ComputePathThroughPoses.Goal> {
    ThroughPoses(NodeConfig config) {
      super(config, ComputePathThroughPoses.TYPE, "compute_path_through_poses");
      checkPorts(config, GOALS);
    }

    @Override
    List<PoseStamped> givenPoses() {
      return Checks.poses(GOALS, read(GOALS));
    }

    @Override
    protected ComputePathThroughPoses.Goal goal() {
      var goal = release.planThrough(poses()).plannerId(readOptional(PLANNER_ID).orElse(""));
      readOptional(START).ifPresent(start -> goal.start(Checks.pose(START, start)).useStart(true));
      return goal.build();
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      write(PATH, pathIn(result, success));
      boolean says = success && result.layout().has(LAST_REACHED.name());
      write(
          LAST_REACHED,
          says ? result.getInt(LAST_REACHED.name()) : ComputePathThroughPoses.Result.ALL_GOALS);
    }

    @Override
    protected void afterHalted() {
      if (release.dropsPathOnHalt()) {
        writeOutputs(layout().result().defaults(), false);
      }
    }
  }

  private static final class Smooth extends PlanningAction<SmoothPath.Goal> {
    Smooth(NodeConfig config) {
      super(config, SmoothPath.TYPE, "smooth_path");
      Checks.expect(config, UNSMOOTHED);
    }

    @Override
    List<PoseStamped> givenPoses() {
      return List.of();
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
