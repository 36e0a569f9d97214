package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shortest paths around a map's boxes, by way of their corners. */
record Planner(World world, int codeOffset) {
  private static final int MOST_GOALS = 1_000;
  private static final double SPACING = 0.05;
  private static final double CLEARANCE = FloorMap.ROBOT_RADIUS + 0.15;

  /** An error's code for a plan through several poses is its code for one pose plus 100. */
  private static final int THROUGH_POSES =
      ComputePathThroughPoses.Result.UNKNOWN - ComputePathToPose.Result.UNKNOWN;

  /** A path, or else why there is none. */
  record Plan(List<PlanarPose> path, @Nullable Ending failure) {}

  static Planner toPose(World world) {
    return new Planner(world, 0);
  }

  static Planner throughPoses(World world) {
    return new Planner(world, THROUGH_POSES);
  }

  /** Plans from {@code start}, or from the robot if that is null. */
  Plan plan(@Nullable PoseStamped start, List<PoseStamped> goals) {
    if (goals.isEmpty()) {
      int code = ComputePathThroughPoses.Result.NO_VIAPOINTS_GIVEN;
      return new Plan(List.of(), Ending.aborted(code, "no poses were given"));
    }
    if (goals.size() > MOST_GOALS) {
      return failure(
          ComputePathToPose.Result.UNKNOWN, "it plans through at most " + MOST_GOALS + " poses");
    }
    List<PoseStamped> stops = new ArrayList<>(goals);
    if (start != null) {
      stops.add(0, start);
    }
    List<PlanarPose> located = Wire.locate(stops, world.base.pose).orElse(null);
    if (located == null) {
      return failure(ComputePathToPose.Result.TF_ERROR, "a pose is not in a known frame");
    }
    return start == null
        ? plan(world.base.pose, located)
        : plan(located.get(0), located.subList(1, located.size()));
  }

  private Plan plan(PlanarPose start, List<PlanarPose> goals) {
    if (world.faults.contains(Fault.FAILING_PLANNER)) {
      return failure(ComputePathToPose.Result.NO_VALID_PATH, "the planner is failing");
    }
    if (!world.map.room().contains(start)) {
      return failure(ComputePathToPose.Result.START_OUTSIDE_MAP, "the start is outside the map");
    }
    if (!world.map.isFree(start)) {
      return failure(ComputePathToPose.Result.START_OCCUPIED, "the start is in an obstacle");
    }
    List<PlanarPose> path = new ArrayList<>(List.of(start));
    for (PlanarPose goal : goals) {
      if (!world.map.room().contains(goal)) {
        return failure(ComputePathToPose.Result.GOAL_OUTSIDE_MAP, "the goal is outside the map");
      }
      if (!world.map.isFree(goal)) {
        return failure(ComputePathToPose.Result.GOAL_OCCUPIED, "the goal is in an obstacle");
      }
      List<PlanarPose> corners = corners(path.get(path.size() - 1), goal);
      if (corners.isEmpty()) {
        return failure(ComputePathToPose.Result.NO_VALID_PATH, "no path leads to the goal");
      }
      corners.forEach(corner -> extend(path, corner));
    }
    return new Plan(path, null);
  }

  private Plan failure(int code, String reason) {
    return new Plan(List.of(), Ending.aborted(code + codeOffset, reason));
  }

  /** Dijkstra's search. Returns the corners to pass and then the goal, or nothing. */
  private List<PlanarPose> corners(PlanarPose start, PlanarPose goal) {
    Set<PlanarPose> open = new LinkedHashSet<>(List.of(goal));
    for (Box box : world.map.obstacles()) {
      box.grown(CLEARANCE).corners().stream().filter(world.map::isFree).forEach(open::add);
    }
    Map<PlanarPose, Double> cost = new HashMap<>();
    Map<PlanarPose, PlanarPose> cameFrom = new HashMap<>();
    PlanarPose at = start;
    double costHere = 0;
    while (open.contains(goal)) {
      for (PlanarPose next : open) {
        double via = costHere + at.distanceTo(next);
        if (via < cost.getOrDefault(next, Double.MAX_VALUE) && isClear(at, next)) {
          cost.put(next, via);
          cameFrom.put(next, at);
        }
      }
      at = Collections.min(open, Comparator.comparing(p -> cost.getOrDefault(p, Double.MAX_VALUE)));
      if (!cost.containsKey(at)) {
        return List.of();
      }
      costHere = cost.get(at);
      open.remove(at);
    }
    Deque<PlanarPose> way = new ArrayDeque<>();
    do {
      way.addFirst(at);
      at = requireNonNull(cameFrom.get(at));
    } while (!at.equals(start));
    return List.copyOf(way);
  }

  private boolean isClear(PlanarPose from, PlanarPose to) {
    for (Box box : world.map.obstacles()) {
      Box margin = box.grown(CLEARANCE - 0.01);
      // A start or end point that is already near the box must be allowed to stay near it.
      boolean near = margin.contains(from) || margin.contains(to);
      if ((near ? box.grown(FloorMap.ROBOT_RADIUS) : margin).isCrossedBy(from, to)) {
        return false;
      }
    }
    return true;
  }

  /** Adds a straight line to a path. */
  static void extend(List<PlanarPose> path, PlanarPose to) {
    PlanarPose from = path.get(path.size() - 1);
    var heading = new PlanarPose(from.x(), from.y(), from.bearingOf(to));
    double length = from.distanceTo(to);
    int steps = (int) Math.ceil(length / SPACING);
    for (int i = 1; i < steps; i++) {
      path.add(heading.ahead(length * i / steps));
    }
    path.add(to);
  }
}
