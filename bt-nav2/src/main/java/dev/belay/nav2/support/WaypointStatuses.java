package dev.belay.nav2.support;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The ports through which a tree notes what became of each of the mission's poses. */
public final class WaypointStatuses {
  private static final Input<List<WaypointStatus>> INPUT =
      Port.listInput(
          "input_waypoint_statuses",
          WaypointStatus.class,
          "The status of each pose so far. Needs Kilted or later");
  private static final Output<List<WaypointStatus>> OUTPUT =
      Port.listOutput(
          "output_waypoint_statuses",
          WaypointStatus.class,
          "The statuses, with the removed poses marked");

  /** To register with the node's own ports. */
  public static final List<Port<?>> PORTS = List.of(INPUT, OUTPUT);

  private final NodeConfig config;

  public WaypointStatuses(NodeConfig config) {
    this.config = config;
    if (config.isGiven(OUTPUT)) {
      Release.of(config).require(WaypointStatus.TYPE);
    }
  }

  /**
   * Gives a status to the goals at some indices. If the statuses so far do not have each goal as
   * pending, the goals belong to a new mission, and the list starts again as in Nav2's navigator.
   */
  public void mark(List<PoseStamped> goals, IntPredicate isDropped, int status) {
    if (!config.isGiven(OUTPUT)) {
      return;
    }
    List<WaypointStatus> statuses = new ArrayList<>(config.readOptional(INPUT).orElse(List.of()));
    List<Integer> places = placesOf(goals, statuses);
    if (places.size() < goals.size()) {
      statuses.clear();
      for (PoseStamped goal : goals) {
        statuses.add(
            WaypointStatus.builder().waypointIndex(statuses.size()).waypointPose(goal).build());
      }
      places = IntStream.range(0, goals.size()).boxed().toList();
    }
    for (int i = 0; i < goals.size(); i++) {
      if (isDropped.test(i)) {
        int place = places.get(i);
        statuses.set(place, statuses.get(place).toBuilder().waypointStatus(status).build());
      }
    }
    config.write(OUTPUT, List.copyOf(statuses));
  }

  /** The indices of the goals' pending statuses, in order, as far as they are found. */
  private static List<Integer> placesOf(List<PoseStamped> goals, List<WaypointStatus> statuses) {
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < statuses.size() && places.size() < goals.size(); i++) {
      WaypointStatus entry = statuses.get(i);
      if (entry.waypointStatus() == WaypointStatus.PENDING
          && entry.waypointPose().equals(goals.get(places.size()))) {
        places.add(i);
      }
    }
    return places;
  }
}
