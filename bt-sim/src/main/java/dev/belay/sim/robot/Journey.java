package dev.belay.sim.robot;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav_msgs.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans through some poses and has the controller drive there. It plans again when the map changes.
 */
final class Journey implements Job<Void> {
  private final Endpoints endpoints;
  private final World world;
  private final Planner planner;
  private final List<PoseStamped> goals;
  private @Nullable Errand driving;
  private List<PlanarPose> stops = List.of();
  private FloorMap plannedOn;
  private double elapsed;

  Journey(Endpoints endpoints, Planner planner, List<PoseStamped> goals) {
    this.endpoints = endpoints;
    this.world = endpoints.world;
    this.planner = planner;
    this.goals = goals;
    plannedOn = world.map;
  }

  @Override
  public @Nullable Ending step(double seconds) {
    elapsed += seconds;
    if (driving == null || !plannedOn.equals(world.map)) {
      Planner.Plan plan = planner.plan(null, driving == null ? goals : Wire.onMap(stopsLeft()));
      if (plan.failure() != null) {
        abandon();
        return plan.failure();
      }
      if (driving == null) {
        stops = Wire.locate(goals, world.base.pose).orElseThrow();
        world.following = null;
      }
      plannedOn = world.map;
      Path path = Wire.path(endpoints.header(Wire.MAP), plan.path());
      driving = endpoints.send("follow_path", FollowPath.Goal.builder().path(path).build());
    }
    return driving.step(seconds);
  }

  @Override
  public void abandon() {
    if (driving != null) {
      driving.abandon();
    }
  }

  /** The planner puts each stop into the path as it is, so those ahead can be found there. */
  List<PlanarPose> stopsLeft() {
    if (world.following == null) {
      return stops;
    }
    List<PlanarPose> ahead = world.following.ahead();
    int first = stops.size();
    for (int i = ahead.size() - 1; i >= 0 && first > 0; i--) {
      if (ahead.get(i).distanceTo(stops.get(first - 1)) == 0) {
        first--;
      }
    }
    return stops.subList(first, stops.size());
  }

  double remaining() {
    return world.following == null ? 0 : world.following.remaining();
  }

  double elapsed() {
    return elapsed;
  }
}
