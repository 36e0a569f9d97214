package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.GetCosts;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Release;
import dev.belay.nav2.support.WaypointStatuses;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.nodes.RosServiceCondition;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The nodes that ask a costmap what some poses cost. They are actions in Nav2, where they nearly
 * always end within their tick, so they answer as a condition does.
 */
public final class CostChecks {
  private static final Input<PoseStamped> POSE =
      Port.input("pose", PoseStamped.class, "The pose to test").required();
  private static final Input<List<PoseStamped>> INPUT_GOALS =
      Port.listInput("input_goals", PoseStamped.class, "The poses to visit");
  private static final Output<List<PoseStamped>> OUTPUT_GOALS =
      Port.listOutput("output_goals", PoseStamped.class, "The poses that are not occupied");
  private static final Input<Double> THRESHOLD =
      Port.input("cost_threshold", Double.class, "The lowest cost that counts as occupied")
          .withDefault(254.0);
  private static final Input<Boolean> USE_FOOTPRINT =
      Port.input(
              "use_footprint",
              Boolean.class,
              "If true, the whole footprint is tested. If false, only its centre is")
          .withDefault(true);
  private static final Input<Boolean> UNKNOWN_BLOCKS =
      Port.input(
              "consider_unknown_as_obstacle",
              Boolean.class,
              "Whether unknown space counts as occupied")
          .withDefault(false);
  private static final float UNKNOWN_COST = 255;

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.action("CheckPoseOccupancy", Occupancy::new)
              .withDescription("Succeeds if a pose is occupied, or if the costmap does not answer")
              .withPorts(POSE, THRESHOLD, USE_FOOTPRINT, UNKNOWN_BLOCKS)
              .withPorts(RosServiceCondition.PORTS),
          NodeType.action("RemoveInCollisionGoals", Sieve::new)
              .withDescription(
                  "Removes the poses that are occupied. Fails if the costmap does not answer")
              .withPorts(INPUT_GOALS, THRESHOLD, USE_FOOTPRINT, UNKNOWN_BLOCKS, OUTPUT_GOALS)
              .withPorts(WaypointStatuses.PORTS)
              .withPorts(RosServiceCondition.PORTS));

  private CostChecks() {}

  private abstract static class CostCheck
      extends RosServiceCondition<GetCosts.Request, GetCosts.Response> {
    private final Release release;

    CostCheck(NodeConfig config) {
      super(config, GetCosts.TYPE, "global_costmap/get_cost_global_costmap");
      release = Release.of(config);
      release.require(config, GetCosts.TYPE);
    }

    /** Whether the condition holds, given the poses of a request that are occupied. */
    abstract boolean judge(Set<PoseStamped> occupied);

    @Override
    protected final boolean test(GetCosts.Request request, GetCosts.Response response) {
      if (!release.succeeded(response) || response.costs().size() != request.poses().size()) {
        config()
            .explainFailure(
                FailureReason.UNSUCCESSFUL.name(), "the costmap has no cost for a pose");
        return cautiousAnswer();
      }
      return judge(
          IntStream.range(0, request.poses().size())
              .filter(i -> isOccupied(response.costs().get(i)))
              .mapToObj(request.poses()::get)
              .collect(Collectors.toSet()));
    }

    /** Written so that NaN is occupied. */
    private boolean isOccupied(float cost) {
      return (cost != UNKNOWN_COST || read(UNKNOWN_BLOCKS)) && !(cost < read(THRESHOLD));
    }
  }

  private static final class Occupancy extends CostCheck {
    Occupancy(NodeConfig config) {
      super(config);
    }

    @Override
    protected GetCosts.Request request() {
      return new GetCosts.Request(read(USE_FOOTPRINT), List.of(Checks.pose(POSE, read(POSE))));
    }

    @Override
    boolean judge(Set<PoseStamped> occupied) {
      return !occupied.isEmpty();
    }

    @Override
    protected boolean cautiousAnswer() {
      return true;
    }
  }

  private static final class Sieve extends CostCheck {
    private final WaypointStatuses statuses;

    Sieve(NodeConfig config) {
      super(config);
      Checks.expect(config, INPUT_GOALS);
      statuses = new WaypointStatuses(config);
    }

    @Override
    protected GetCosts.Request request() {
      List<PoseStamped> goals = read(INPUT_GOALS);
      goals.forEach(goal -> Checks.pose(INPUT_GOALS, goal));
      return new GetCosts.Request(read(USE_FOOTPRINT), goals);
    }

    /** Filters the port's poses and not the request's, since the request may be an earlier one. */
    @Override
    boolean judge(Set<PoseStamped> occupied) {
      List<PoseStamped> goals = read(INPUT_GOALS);
      statuses.mark(goals, i -> occupied.contains(goals.get(i)), WaypointStatus.SKIPPED);
      write(OUTPUT_GOALS, goals.stream().filter(goal -> !occupied.contains(goal)).toList());
      if (goals.isEmpty()) {
        config().explainFailure(FailureReason.INVALID_INPUT.name(), INPUT_GOALS + " has no poses");
      }
      return !goals.isEmpty();
    }
  }
}
