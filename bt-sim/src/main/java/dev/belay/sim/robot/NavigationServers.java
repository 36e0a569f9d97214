package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.NAV2;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowWaypoints;
import dev.belay.interfaces.nav2_msgs.MissedWaypoint;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.ArrayType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Nav2's navigator and waypoint follower offer. They drive by sending inner goals, and try no
 * recoveries.
 */
record NavigationServers(Endpoints endpoints, World world) {
  void start() {
    endpoints.action(NavigateToPose.TYPE, "navigate_to_pose", NAV2, this::toPose);
    endpoints.action(NavigateThroughPoses.TYPE, "navigate_through_poses", NAV2, this::throughPoses);
    endpoints.action(FollowWaypoints.TYPE, "follow_waypoints", NAV2, Tour::new);
  }

  private Job<NavigateToPose.Feedback> toPose(NavigateToPose.Goal goal) {
    var journey = new Journey(endpoints, Planner.toPose(world), List.of(goal.pose()));
    return Job.of(
        journey,
        () ->
            new NavigateToPose.Feedback(
                here(),
                Wire.duration(journey.elapsed()),
                Wire.duration(journey.remaining() / Base.TOP_SPEED),
                0,
                (float) journey.remaining()));
  }

  private Job<NavigateThroughPoses.Feedback> throughPoses(NavigateThroughPoses.Goal goal) {
    var journey =
        new Journey(
            endpoints, Planner.throughPoses(world), Wire.either(goal.poses(), goal.posesKilted()));
    return Job.of(
        journey,
        () ->
            new NavigateThroughPoses.Feedback(
                here(),
                Wire.duration(journey.elapsed()),
                Wire.duration(journey.remaining() / Base.TOP_SPEED),
                0,
                (float) journey.remaining(),
                Math.min(journey.stopsLeft().size(), Short.MAX_VALUE)));
  }

  private PoseStamped here() {
    return new PoseStamped(endpoints.header(Wire.MAP), Wire.pose(world.base.pose));
  }

  /**
   * Stops at each waypoint. As in Nav2's sample setup, an unreachable waypoint is listed as missed,
   * and the tour goes on.
   */
  private final class Tour implements Job<FollowWaypoints.Feedback> {
    private final FollowWaypoints.Goal goal;
    private final Map<Integer, Integer> missed = new LinkedHashMap<>();
    private long index;
    private long loops;
    private @Nullable Errand leg;

    Tour(FollowWaypoints.Goal goal) {
      this.goal = goal;
      index = goal.goalIndex();
    }

    @Override
    public @Nullable Ending step(double seconds) {
      if (goal.poses().isEmpty() && !endpoints.isHumble()) {
        boolean hasCode =
            endpoints.has(FollowWaypoints.TYPE.result(), "missed_waypoints.0.waypoint_index");
        return Ending.aborted(
            hasCode ? FollowWaypoints.Result.NO_VALID_WAYPOINTS : 0, "there are no waypoints");
      }
      if (index >= goal.poses().size()) {
        if (goal.poses().isEmpty() || loops++ == goal.numberOfLoops()) {
          return Ending.succeeded(this::listMissed);
        }
        index = 0;
      }
      if (leg == null) {
        leg =
            endpoints.send(
                "navigate_to_pose", new NavigateToPose.Goal(goal.poses().get((int) index), ""));
      }
      Ending ending = leg.step(seconds);
      if (ending != null) {
        if (!ending.isSuccess()) {
          missed.put((int) index, ending.code());
        }
        index++;
        leg = null;
      }
      return null;
    }

    @Override
    public void abandon() {
      if (leg != null) {
        leg.abandon();
      }
    }

    private Message listMissed(Message result) {
      var list = (ArrayType) result.layout().typeOf("missed_waypoints");
      List<Object> entries = new ArrayList<>();
      missed.forEach(
          (at, code) ->
              entries.add(
                  list.element() instanceof MessageLayout layout
                      ? layout.convert(entry(layout, at, code))
                      : at));
      return result.with("missed_waypoints", entries);
    }

    private Object entry(MessageLayout layout, int at, int code) {
      PoseStamped pose = goal.poses().get(at);
      return layout.name().equals(WaypointStatus.TYPE.name())
          ? new WaypointStatus(WaypointStatus.FAILED, at, pose, code, "")
          : new MissedWaypoint(at, pose, code);
    }

    @Override
    public FollowWaypoints.Feedback feedback() {
      return new FollowWaypoints.Feedback(Math.min(index, goal.poses().size() - 1));
    }
  }
}
