package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.NAV2_DRIVING;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.DockRobot;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.nav2_msgs.UndockRobot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Nav2's docking server offers, in the distributions that have it. Every dock id means the one
 * dock on the map.
 */
record DockingServers(Endpoints endpoints, World world) {
  private static final double STAGING_METRES = 0.5;
  private static final double DOCKING_SPEED = 0.25;
  private static final double SEES_DOCK_WITHIN = 0.5;

  void start() {
    endpoints.action(DockRobot.TYPE, "dock_robot", NAV2_DRIVING, this::dock);
    endpoints.action(UndockRobot.TYPE, "undock_robot", NAV2_DRIVING, goal -> undock());
  }

  private Job<DockRobot.Feedback> dock(DockRobot.Goal goal) {
    PlanarPose dock = world.map.dock();
    if (goal.useDockId() && goal.dockId().isEmpty()) {
      return seconds -> Ending.aborted(DockRobot.Result.DOCK_NOT_IN_DB, "no dock has an empty id");
    }
    boolean rightPlace =
        goal.useDockId()
            || Wire.locate(List.of(goal.dockPose()), world.base.pose)
                .filter(given -> given.get(0).distanceTo(dock) < SEES_DOCK_WITHIN)
                .isPresent();
    boolean inSight =
        goal.navigateToStagingPose()
            || world.base.pose.distanceTo(dock) < STAGING_METRES + SEES_DOCK_WITHIN;
    if (!rightPlace || !inSight) {
      return seconds -> Ending.aborted(DockRobot.Result.FAILED_TO_DETECT_DOCK, "it sees no dock");
    }
    return world.isDocked() ? seconds -> Ending.SUCCEEDED : new Approach(goal);
  }

  private Job<UndockRobot.Feedback> undock() {
    if (!world.isDocked()) {
      return seconds -> Ending.aborted(UndockRobot.Result.UNKNOWN, "it is not on the dock");
    }
    int code = UndockRobot.Result.FAILED_TO_CONTROL;
    return new BehaviorServers.Straight(world, -STAGING_METRES, DOCKING_SPEED, code)::step;
  }

  private final class Approach implements Job<DockRobot.Feedback> {
    private final double stagingLimit;
    private @Nullable Job<Void> leg;
    private boolean staged;
    private double elapsed;

    Approach(DockRobot.Goal goal) {
      stagingLimit = goal.maxStagingTime();
      staged = !goal.navigateToStagingPose();
    }

    /** The navigator drives to the staging pose, and the docking server itself from there. */
    private Job<Void> nextLeg() {
      List<PoseStamped> target =
          Wire.onMap(List.of(world.map.dock().ahead(staged ? 0 : -STAGING_METRES)));
      if (!staged) {
        return endpoints.send("navigate_to_pose", new NavigateToPose.Goal(target.get(0), ""));
      }
      Planner.Plan plan = Planner.toPose(world).plan(null, target);
      return plan.failure() == null
          ? new PathFollower(world, plan.path())::step
          : seconds -> plan.failure();
    }

    @Override
    public void abandon() {
      if (leg != null) {
        leg.abandon();
      }
    }

    @Override
    public @Nullable Ending step(double seconds) {
      elapsed += seconds;
      if (!staged && elapsed > stagingLimit) {
        abandon();
        return Ending.aborted(DockRobot.Result.FAILED_TO_STAGE, "staging took too long");
      }
      if (leg == null) {
        leg = nextLeg();
      }
      Ending ending = leg.step(seconds);
      if (ending != null && !ending.isSuccess()) {
        int code = staged ? DockRobot.Result.FAILED_TO_CONTROL : DockRobot.Result.FAILED_TO_STAGE;
        return Ending.aborted(code, ending.reason());
      }
      if (ending != null && !staged) {
        staged = true;
        leg = null;
        return null;
      }
      return ending;
    }

    @Override
    public DockRobot.Feedback feedback() {
      int state = staged ? DockRobot.Feedback.CONTROLLING : DockRobot.Feedback.NAV_TO_STAGING_POSE;
      return new DockRobot.Feedback(state, Wire.duration(elapsed), 0);
    }
  }
}
