package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.NAV2;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputeAndTrackRoute;
import dev.belay.interfaces.nav2_msgs.ComputeRoute;
import dev.belay.interfaces.nav2_msgs.Route;
import dev.belay.interfaces.nav2_msgs.RouteEdge;
import dev.belay.interfaces.nav2_msgs.RouteNode;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Nav2's route server offers. Its graph is one square lane, with a node at each corner and in
 * the middle of each side. An edge that an obstacle blocks is closed.
 */
record RouteServers(Endpoints endpoints, World world) {
  private static final double SIDE = 2.5;
  private static final double PASSED_WITHIN = 0.5;

  /** Anticlockwise. A node's id is its index plus one, since 0 stands for none in the feedback. */
  private static final List<PlanarPose> NODES =
      List.of(
          at(SIDE, 0),
          at(SIDE, SIDE),
          at(0, SIDE),
          at(-SIDE, SIDE),
          at(-SIDE, 0),
          at(-SIDE, -SIDE),
          at(0, -SIDE),
          at(SIDE, -SIDE));

  /** The ids of a route's nodes, or else why there is none. */
  private record Found(List<Integer> ids, @Nullable Ending failure) {}

  private static PlanarPose at(double x, double y) {
    return new PlanarPose(x, y, 0);
  }

  private static PlanarPose node(int id) {
    return NODES.get(id - 1);
  }

  private static int edge(int from, int to) {
    return 10 * from + to;
  }

  void start() {
    endpoints.action(
        ComputeRoute.TYPE, "compute_route", NAV2, goal -> seconds -> answer(find(goal)));
    endpoints.action(ComputeAndTrackRoute.TYPE, "compute_and_track_route", NAV2, this::track);
  }

  private Ending answer(Found found) {
    if (found.failure != null) {
      return found.failure;
    }
    return Ending.succeeded(
        result ->
            PlanningServers.withPath(result, path(found.ids)).with("route", route(found.ids)));
  }

  private Job<ComputeAndTrackRoute.Feedback> track(ComputeAndTrackRoute.Goal goal) {
    Found found =
        find(
            new ComputeRoute.Goal(
                goal.startId(),
                goal.start(),
                goal.goalId(),
                goal.goal(),
                goal.useStart(),
                goal.usePoses()));
    return found.failure != null ? seconds -> found.failure : new Tracker(found.ids);
  }

  private Found find(ComputeRoute.Goal goal) {
    if (!goal.usePoses()) {
      return find(goal.startId(), goal.goalId());
    }
    PlanarPose robot = world.base.pose;
    PoseStamped start = goal.useStart() ? goal.start() : Wire.onMap(List.of(robot)).get(0);
    return Wire.locate(List.of(start, goal.goal()), robot)
        .map(ends -> find(nearest(ends.get(0)), nearest(ends.get(1))))
        .orElseGet(() -> failure(ComputeRoute.Result.TF_ERROR, "a pose is not in a known frame"));
  }

  private static int nearest(PlanarPose pose) {
    return 1 + NODES.indexOf(Collections.min(NODES, Comparator.comparingDouble(pose::distanceTo)));
  }

  private Found find(int from, int to) {
    if (Math.min(from, to) < 1 || Math.max(from, to) > NODES.size()) {
      return failure(ComputeRoute.Result.UNKNOWN, "the graph's nodes are 1 to " + NODES.size());
    }
    return Stream.of(walk(from, to, 1), walk(from, to, -1))
        .filter(
            ids ->
                !world.faults.contains(Fault.FAILING_PLANNER)
                    && line(ids).stream().allMatch(world.map::isFree))
        .min(Comparator.comparingInt(List::size))
        .map(ids -> new Found(ids, null))
        .orElseGet(() -> failure(ComputeRoute.Result.NO_VALID_ROUTE, "no route leads to the goal"));
  }

  private static Found failure(int code, String reason) {
    return new Found(List.of(), Ending.aborted(code, reason));
  }

  private static List<Integer> walk(int from, int to, int direction) {
    return IntStream.rangeClosed(0, Math.floorMod(direction * (to - from), NODES.size()))
        .mapToObj(step -> 1 + Math.floorMod(from - 1 + direction * step, NODES.size()))
        .toList();
  }

  private static List<PlanarPose> line(List<Integer> ids) {
    List<PlanarPose> line = new ArrayList<>(List.of(node(ids.get(0))));
    ids.stream().skip(1).forEach(id -> Planner.extend(line, node(id)));
    return line;
  }

  /** As in Nav2, the path's poses have no frame of their own. */
  private Path path(List<Integer> ids) {
    return new Path(
        endpoints.header(Wire.MAP), Wire.path(Header.builder().build(), line(ids)).poses());
  }

  private Route route(List<Integer> ids) {
    List<RouteNode> nodes =
        ids.stream().map(id -> new RouteNode(id, Wire.pose(node(id)).position())).toList();
    List<RouteEdge> edges =
        IntStream.range(1, ids.size())
            .mapToObj(
                i ->
                    new RouteEdge(
                        edge(ids.get(i - 1), ids.get(i)),
                        nodes.get(i - 1).position(),
                        nodes.get(i).position()))
            .toList();
    return new Route(endpoints.header(Wire.MAP), (float) (SIDE * edges.size()), nodes, edges);
  }

  /** Reports at the start and at each node, as Nav2 does. It does not drive the robot. */
  private final class Tracker implements Job<ComputeAndTrackRoute.Feedback> {
    private final List<Integer> ids;
    private int passed;
    private int reported = -1;
    private double elapsed;

    Tracker(List<Integer> ids) {
      this.ids = ids;
    }

    @Override
    public @Nullable Ending step(double seconds) {
      elapsed += seconds;
      if (reported >= 0 && world.base.pose.distanceTo(node(ids.get(passed))) < PASSED_WITHIN) {
        passed++;
      }
      return passed < ids.size()
          ? null
          : Ending.succeeded(result -> result.with("execution_duration", Wire.duration(elapsed)));
    }

    @Override
    public ComputeAndTrackRoute.@Nullable Feedback feedback() {
      if (reported == passed) {
        return null;
      }
      reported = passed;
      int last = passed == 0 ? 0 : ids.get(passed - 1);
      int next = ids.get(passed);
      return new ComputeAndTrackRoute.Feedback(
          last,
          next,
          last == 0 ? 0 : edge(last, next),
          route(ids),
          path(ids),
          List.of(),
          passed == 0);
    }
  }
}
