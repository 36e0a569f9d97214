package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputeAndTrackRoute;
import dev.belay.interfaces.nav2_msgs.ComputeRoute;
import dev.belay.interfaces.nav2_msgs.Route;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.tf.FrameNeeds;
import java.util.List;
import java.util.stream.Stream;

/** The actions of Nav2's route server. Neither drives: {@code FollowPath} does that. */
public final class RouteActions {
  private static final Input<Integer> START_ID =
      Port.input("start_id", Integer.class, "The graph's node to start at");
  private static final Input<Integer> GOAL_ID =
      Port.input("goal_id", Integer.class, "The graph's node to end at");
  private static final Input<PoseStamped> START =
      Port.input("start", PoseStamped.class, "Where the route starts, if use_start is true");
  private static final Input<PoseStamped> GOAL =
      Port.input(
          "goal", PoseStamped.class, "The pose where the route ends. Use it instead of the ids");
  private static final Input<Boolean> USE_START =
      Port.input(
              "use_start",
              Boolean.class,
              "If true, the route starts at the pose in start. If false, it starts at the robot")
          .withDefault(false);
  private static final Input<Boolean> USE_POSES =
      Port.input(
          "use_poses",
          Boolean.class,
          "Whether to use poses instead of ids. The default is true if goal is given and"
              + " goal_id is not");
  private static final Output<Route> ROUTE =
      Port.output("route", Route.class, "The nodes and edges of the route");
  private static final Output<Path> PATH =
      Port.output("path", Path.class, "The path along the route");
  private static final Output<Duration> PLANNING_TIME =
      Port.output("planning_time", Duration.class, "How long the server needed");
  private static final Output<Duration> EXECUTION_DURATION =
      Port.output("execution_duration", Duration.class, "How long the server needed");
  private static final Output<Duration> EXECUTION_TIME =
      Port.output(
          "execution_time",
          Duration.class,
          "The same as execution_duration. Kilted's trees use this name");
  private static final Output<Integer> LAST_NODE =
      Port.output("last_node_id", Integer.class, "The node that the robot passed last");
  private static final Output<Integer> NEXT_NODE =
      Port.output("next_node_id", Integer.class, "The node that the robot drives to next");
  private static final Output<Integer> EDGE =
      Port.output("current_edge_id", Integer.class, "The edge that the robot is on");
  private static final Output<Boolean> REROUTED =
      Port.output("rerouted", Boolean.class, "Whether the last feedback had a new route");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          CodedAction.type(
              "ComputeRoute",
              "Plans a route on the route server's graph",
              Compute::new,
              portsWith(PLANNING_TIME)),
          CodedAction.type(
              "ComputeAndTrackRoute",
              "Plans a route, and reports the progress until the robot is at its end",
              Track::new,
              portsWith(LAST_NODE, NEXT_NODE, EDGE, REROUTED, EXECUTION_DURATION, EXECUTION_TIME)));

  private RouteActions() {}

  private static Port<?>[] portsWith(Port<?>... own) {
    return Stream.<Port<?>>concat(
            Stream.of(START_ID, GOAL_ID, START, GOAL, USE_START, USE_POSES, ROUTE, PATH),
            Stream.of(own))
        .toArray(Port<?>[]::new);
  }

  private abstract static class Routing<G> extends PlanningAction<G> {
    Routing(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
      super(config, type, defaultName);
      FrameNeeds.notePoses(config, GOAL);
      if (config.keyOf(USE_POSES).isEmpty()) {
        (usesPoses() ? List.of(GOAL) : List.of(START_ID, GOAL_ID))
            .forEach(port -> Checks.expect(config, port));
      }
      if (config.isGiven(START) && !config.isGiven(USE_START)) {
        config.warn("gives start, which counts only with use_start", "add use_start=\"true\"");
      }
    }

    private boolean usesPoses() {
      return config().isGiven(USE_POSES)
          ? read(USE_POSES)
          : config().isGiven(GOAL) && !config().isGiven(GOAL_ID);
    }

    @Override
    final List<PoseStamped> givenPoses() {
      return usesPoses() ? List.of(Checks.pose(GOAL, read(GOAL))) : List.of();
    }

    /** The goals of both actions have the same fields. */
    final ComputeRoute.Goal request() {
      var goal = ComputeRoute.Goal.builder();
      if (!usesPoses()) {
        return goal.startId(read(START_ID)).goalId(read(GOAL_ID)).build();
      }
      if (read(USE_START)) {
        goal.useStart(true).start(Checks.pose(START, read(START)));
      }
      return goal.usePoses(true).goal(poses().get(0)).build();
    }
  }

  private static final class Compute extends Routing<ComputeRoute.Goal> {
    Compute(NodeConfig config) {
      super(config, ComputeRoute.TYPE, "compute_route");
    }

    @Override
    protected ComputeRoute.Goal goal() {
      return request();
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      ComputeRoute.Result found =
          ComputeRoute.TYPE.result().fromMessage(success ? result : result.layout().defaults());
      write(ROUTE, found.route());
      write(PATH, found.path());
      write(PLANNING_TIME, found.planningTime());
    }

    /** The route on the blackboard may lead to an older goal. */
    @Override
    protected void afterHalted() {
      writeOutputs(layout().result().defaults(), false);
    }
  }

  private static final class Track extends Routing<ComputeAndTrackRoute.Goal> {
    private ComputeAndTrackRoute.Goal latest = ComputeAndTrackRoute.Goal.builder().build();
    private List<PoseStamped> given = List.of();

    Track(NodeConfig config) {
      super(config, ComputeAndTrackRoute.TYPE, "compute_and_track_route");
    }

    @Override
    protected ComputeAndTrackRoute.Goal goal() {
      ComputeRoute.Goal goal = request();
      given = givenPoses();
      latest =
          new ComputeAndTrackRoute.Goal(
              goal.startId(),
              goal.start(),
              goal.goalId(),
              goal.goal(),
              goal.useStart(),
              goal.usePoses());
      return latest;
    }

    @Override
    protected void onWaiting() {
      ComputeAndTrackRoute.Goal sent = latest;
      // A goal that is relative to the robot is converted again only when the port changes.
      if ((givenPoses().equals(given) || canBuildGoal()) && !goal().equals(sent)) {
        updateGoal(latest);
      }
    }

    @Override
    protected Status onFeedback(Message feedback) {
      ComputeAndTrackRoute.Feedback report =
          ComputeAndTrackRoute.TYPE.feedback().fromMessage(feedback);
      write(ROUTE, report.route());
      write(PATH, report.path());
      write(LAST_NODE, report.lastNodeId());
      write(NEXT_NODE, report.nextNodeId());
      write(EDGE, report.currentEdgeId());
      write(REROUTED, report.rerouted());
      return Status.RUNNING;
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      onFeedback(layout().feedback().defaults());
      Duration time =
          ComputeAndTrackRoute.TYPE
              .result()
              .fromMessage(success ? result : result.layout().defaults())
              .executionDuration();
      write(EXECUTION_DURATION, time);
      write(EXECUTION_TIME, time);
    }
  }
}
