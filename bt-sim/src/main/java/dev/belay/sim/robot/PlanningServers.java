package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.NAV2;
import static dev.belay.sim.robot.GoalServer.Manner.NAV2_DRIVING;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundPose;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundRobot;
import dev.belay.interfaces.nav2_msgs.ClearCostmapExceptRegion;
import dev.belay.interfaces.nav2_msgs.ClearEntireCostmap;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav2_msgs.SmoothPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Message;
import java.util.List;

/** What Nav2's planner, smoother, controller and costmaps offer. */
record PlanningServers(Endpoints endpoints, World world) {
  void start() {
    endpoints.action(ComputePathToPose.TYPE, "compute_path_to_pose", NAV2, this::toPose);
    endpoints.action(
        ComputePathThroughPoses.TYPE, "compute_path_through_poses", NAV2, this::throughPoses);
    endpoints.action(SmoothPath.TYPE, "smooth_path", NAV2, PlanningServers::smooth);
    endpoints.action(FollowPath.TYPE, "follow_path", NAV2_DRIVING, this::follow);
    endpoints.service(IsPathValid.TYPE, "is_path_valid", this::validate);
    serveCostmap("global_costmap");
    serveCostmap("local_costmap");
  }

  /** The map is exact, so there is nothing to clear. */
  private void serveCostmap(String costmap) {
    endpoints.service(ClearEntireCostmap.TYPE, costmap + "/clear_entirely_" + costmap);
    endpoints.service(ClearCostmapAroundRobot.TYPE, costmap + "/clear_around_" + costmap);
    endpoints.service(ClearCostmapExceptRegion.TYPE, costmap + "/clear_except_" + costmap);
    endpoints.service(ClearCostmapAroundPose.TYPE, costmap + "/clear_around_pose_" + costmap);
  }

  private Job<ComputePathToPose.Feedback> toPose(ComputePathToPose.Goal goal) {
    PoseStamped start = goal.useStart() ? goal.start() : null;
    return seconds -> answer(Planner.toPose(world).plan(start, List.of(goal.goal())));
  }

  private Job<ComputePathThroughPoses.Feedback> throughPoses(ComputePathThroughPoses.Goal goal) {
    PoseStamped start = goal.useStart() ? goal.start() : null;
    return seconds -> answer(Planner.throughPoses(world).plan(start, goal.goals()));
  }

  private Ending answer(Planner.Plan plan) {
    if (plan.failure() != null) {
      return plan.failure();
    }
    Path path = Wire.path(endpoints.header(Wire.MAP), plan.path());
    return Ending.succeeded(result -> withPath(result, path));
  }

  /** Its paths are straight lines already. */
  private static Job<SmoothPath.Feedback> smooth(SmoothPath.Goal goal) {
    return seconds ->
        Ending.succeeded(result -> withPath(result, goal.path()).with("was_completed", true));
  }

  private static Message withPath(Message result, Path path) {
    return result.with("path", Path.TYPE.toMessage(path, result.getMessage("path").layout()));
  }

  private Job<FollowPath.Feedback> follow(FollowPath.Goal goal) {
    List<PlanarPose> path = Wire.locate(goal.path(), world.base.pose).orElse(null);
    if (path == null) {
      return seconds -> Ending.aborted(FollowPath.Result.TF_ERROR, "the path is in no known frame");
    }
    if (path.isEmpty()) {
      return seconds -> Ending.aborted(FollowPath.Result.INVALID_PATH, "the path is empty");
    }
    var follower = new PathFollower(world, path);
    world.following = follower;
    return Job.of(
        follower::step,
        () -> new FollowPath.Feedback((float) follower.remaining(), (float) world.base.speed));
  }

  private IsPathValid.Response validate(IsPathValid.Request request) {
    List<PlanarPose> path = Wire.locate(request.path(), world.base.pose).orElse(List.of());
    boolean valid = !path.isEmpty() && new PathFollower(world, path).isFreeFor(Double.MAX_VALUE);
    return new IsPathValid.Response(valid, List.of());
  }
}
