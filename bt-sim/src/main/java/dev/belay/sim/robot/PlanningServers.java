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
import dev.belay.interfaces.nav2_msgs.GetCosts;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav2_msgs.SmoothPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Message;
import java.util.List;
import java.util.stream.Stream;

/** What Nav2's planner, smoother, controller and costmaps offer. */
record PlanningServers(Endpoints endpoints, World world) {
  private static final float INSCRIBED = 253;
  private static final float LETHAL = 254;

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
    endpoints.service(GetCosts.TYPE, costmap + "/get_cost_" + costmap, this::costs);
  }

  private Job<ComputePathToPose.Feedback> toPose(ComputePathToPose.Goal goal) {
    List<PoseStamped> stops =
        Stream.concat(goal.viapoints().stream(), Stream.of(goal.goal())).toList();
    PoseStamped start = goal.useStart() ? goal.start() : null;
    return seconds -> answer(Planner.toPose(world).plan(start, stops));
  }

  private Job<ComputePathThroughPoses.Feedback> throughPoses(ComputePathThroughPoses.Goal goal) {
    PoseStamped start = goal.useStart() ? goal.start() : null;
    return seconds ->
        answer(
            Planner.throughPoses(world).plan(start, Wire.either(goal.goals(), goal.goalsKilted())));
  }

  private Ending answer(Planner.Plan plan) {
    if (plan.failure() != null) {
      return plan.failure();
    }
    Path path = Wire.path(endpoints.header(Wire.MAP), plan.path());
    return Ending.succeeded(result -> withPath(result, path));
  }

  /** Returns the path unchanged, since the planner's paths are straight lines already. */
  private static Job<SmoothPath.Feedback> smooth(SmoothPath.Goal goal) {
    return seconds ->
        Ending.succeeded(result -> withPath(result, goal.path()).with("was_completed", true));
  }

  static Message withPath(Message result, Path path) {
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
    return Job.of(follower::step, () -> progress(follower));
  }

  private FollowPath.Feedback progress(PathFollower follower) {
    return endpoints.has(FollowPath.TYPE.feedback(), "tracking_feedback")
        ? FollowPath.Feedback.builder()
            .trackingFeedback(follower.tracking(endpoints.header(Wire.MAP)))
            .build()
        : new FollowPath.Feedback((float) follower.remaining(), (float) world.base.speed);
  }

  private IsPathValid.Response validate(IsPathValid.Request request) {
    List<PlanarPose> path = Wire.locate(request.path(), world.base.pose).orElse(List.of());
    if (path.isEmpty()) {
      return new IsPathValid.Response(false, List.of());
    }
    double metres =
        request.maxLookaheadDistance() > 0 ? request.maxLookaheadDistance() : Double.MAX_VALUE;
    List<Integer> blocked =
        new PathFollower(world, path)
            .blockedWithin(metres)
            .limit(request.stopAtFirstCollision() ? 1 : path.size())
            .boxed()
            .toList();
    // Only the Nav2 versions whose response has a success field list the blocked poses.
    return endpoints.has(IsPathValid.TYPE.response(), "success")
        ? new IsPathValid.Response(blocked.isEmpty(), blocked, true)
        : new IsPathValid.Response(blocked.isEmpty(), List.of());
  }

  private GetCosts.Response costs(GetCosts.Request request) {
    return Wire.locate(request.poses(), world.base.pose)
        .map(
            poses ->
                new GetCosts.Response(
                    poses.stream().map(pose -> cost(pose, request.useFootprint())).toList(), true))
        .orElseGet(() -> new GetCosts.Response(List.of(), false));
  }

  private float cost(PlanarPose pose, boolean wholeFootprint) {
    if (world.map.isFree(pose)) {
      return 0;
    }
    boolean centreFree =
        world.map.room().contains(pose)
            && world.map.obstacles().stream().noneMatch(box -> box.contains(pose));
    return centreFree && !wholeFootprint ? INSCRIBED : LETHAL;
  }
}
