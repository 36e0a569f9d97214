package dev.belay.nav2.poses;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.Route;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.stream.Stream;

/**
 * The actions that work on a list of poses, with no robot. A list with no value counts as empty.
 */
public final class GoalListActions {
  private static final Input<List<PoseStamped>> INPUT =
      Port.listInput("input_goals", PoseStamped.class, "The poses");
  private static final Output<List<PoseStamped>> OUTPUT =
      Port.listOutput("output_goals", PoseStamped.class, "The new list");
  private static final Input<PoseStamped> POSE =
      Port.input("goal_pose", PoseStamped.class, "The pose to add");
  private static final Input<Integer> COUNT =
      Port.input("num_goals", Integer.class, "How many poses to take").required();
  private static final Input<Route> ROUTE = Port.input("route", Route.class, "The route");
  private static final Output<List<PoseStamped>> GOALS =
      Port.listOutput("goals", PoseStamped.class, "The poses of the route's nodes");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.simpleAction("AppendGoalPoseToGoals", GoalListActions::append)
              .withDescription("Adds a pose to the end of a list")
              .withPorts(INPUT, POSE, OUTPUT),
          NodeType.simpleAction("GetNextFewGoals", GoalListActions::takeFirst)
              .withDescription("Takes the first poses of a list")
              .withPorts(INPUT, COUNT, OUTPUT),
          NodeType.simpleAction("ExtractRouteNodesAsGoals", GoalListActions::extract)
              .withDescription("Lists a route's nodes as poses")
              .withPorts(ROUTE, GOALS));

  private GoalListActions() {}

  private static Status append(NodeConfig node) {
    PoseStamped pose = node.readOptional(POSE).orElse(null);
    if (pose == null) {
      return fail(node, POSE + " has no value");
    }
    node.write(
        OUTPUT,
        Stream.concat(node.readOptional(INPUT).orElse(List.of()).stream(), Stream.of(pose))
            .toList());
    return Status.SUCCESS;
  }

  private static Status takeFirst(NodeConfig node) {
    List<PoseStamped> goals = node.readOptional(INPUT).orElse(List.of());
    int count = node.read(COUNT);
    if (goals.isEmpty() || count < 0) {
      return fail(
          node,
          goals.isEmpty() ? INPUT + " has no poses" : COUNT + " must be 0 or above, not " + count);
    }
    node.write(OUTPUT, goals.stream().limit(count).toList());
    return Status.SUCCESS;
  }

  private static Status extract(NodeConfig node) {
    Route route = node.readOptional(ROUTE).orElse(null);
    if (route == null || route.nodes().isEmpty()) {
      return fail(node, ROUTE + " has no nodes");
    }
    node.write(
        GOALS,
        route.nodes().stream()
            .map(
                stop ->
                    new Pose(
                        new Point(stop.position().x(), stop.position().y(), 0),
                        Geometry.heading(0)))
            .map(pose -> new PoseStamped(route.header(), pose))
            .toList());
    return Status.SUCCESS;
  }

  private static Status fail(NodeConfig node, String why) {
    node.explainFailure(FailureReason.INVALID_INPUT.name(), why);
    return Status.FAILURE;
  }
}
