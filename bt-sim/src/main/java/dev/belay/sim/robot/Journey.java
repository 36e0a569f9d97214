package dev.belay.sim.robot;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.std_msgs.Header;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans and drives through some poses, and plans again when the map changes. */
final class Journey {
  private final World world;
  private final Planner planner;
  private final List<PoseStamped> goals;
  private @Nullable PathFollower follower;
  private List<PlanarPose> stops = List.of();
  private FloorMap plannedOn;
  private double elapsed;

  Journey(World world, Planner planner, List<PoseStamped> goals) {
    this.world = world;
    this.planner = planner;
    this.goals = goals;
    plannedOn = world.map;
  }

  static Journey to(World world, PlanarPose goal) {
    return new Journey(world, Planner.toPose(world), onMap(List.of(goal)));
  }

  @Nullable Ending step(double seconds) {
    elapsed += seconds;
    if (follower == null || !plannedOn.equals(world.map)) {
      Planner.Plan plan = planner.plan(null, follower == null ? goals : onMap(stopsLeft()));
      if (plan.failure() != null) {
        return plan.failure();
      }
      if (follower == null) {
        stops = Wire.locate(goals, world.base.pose).orElseThrow();
      }
      plannedOn = world.map;
      follower = new PathFollower(world, plan.path());
    }
    return follower.step(seconds);
  }

  /** The planner puts each stop into the path as it is, so those ahead can be found there. */
  List<PlanarPose> stopsLeft() {
    List<PlanarPose> ahead = follower == null ? List.of() : follower.ahead();
    int first = stops.size();
    for (int i = ahead.size() - 1; i >= 0 && first > 0; i--) {
      if (ahead.get(i).equals(stops.get(first - 1))) {
        first--;
      }
    }
    return stops.subList(first, stops.size());
  }

  double remaining() {
    return follower == null ? 0 : follower.remaining();
  }

  double elapsed() {
    return elapsed;
  }

  private static List<PoseStamped> onMap(List<PlanarPose> poses) {
    return Wire.path(Header.builder().frameId(Wire.MAP).build(), poses).poses();
  }
}
