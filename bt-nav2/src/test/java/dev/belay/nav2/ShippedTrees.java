package dev.belay.nav2;

import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.msg.Distro;
import dev.belay.sim.robot.SeenGoal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.provider.Arguments;

/** The names of the trees that Nav2 ships, and a rig to run one on, unchanged. */
abstract class ShippedTrees {
  static final String DEFAULT = "navigate_to_pose_w_replanning_and_recovery";
  static final String THROUGH_POSES = "navigate_through_poses_w_replanning_and_recovery";
  static final String CONSISTENT =
      "nav_to_pose_with_consistent_replanning_and_if_path_becomes_invalid";
  static final String PATIENCE = "navigate_to_pose_w_replanning_goal_patience_and_recovery";
  static final String IF_INVALID = "navigate_w_replanning_only_if_path_becomes_invalid";
  static final String IF_INVALID_WITH_RECOVERY =
      "navigate_w_recovery_and_replanning_only_if_path_becomes_invalid";
  static final String IF_UPDATED = "navigate_w_replanning_only_if_goal_is_updated";
  static final String BY_TIME = "navigate_w_replanning_time";
  static final String BY_DISTANCE = "navigate_w_replanning_distance";
  static final String BY_SPEED = "navigate_w_replanning_speed";
  static final String FOLLOW_POINT = "follow_point";
  static final String CALIBRATION = "odometry_calibration";
  static final String ON_GRAPH = "navigate_on_route_graph_w_recovery";
  static final String ALONG_GRAPH = "navigate_w_routing_global_planning_and_control_w_recovery";
  static final String IN_BOUNDS = "navigate_to_pose_w_bounds_check";

  static final List<String> RECOVERING =
      List.of(DEFAULT, THROUGH_POSES, CONSISTENT, PATIENCE, IF_INVALID_WITH_RECOVERY);
  static final List<String> PLAIN =
      List.of(IF_INVALID, IF_UPDATED, BY_TIME, BY_DISTANCE, BY_SPEED, FOLLOW_POINT, CALIBRATION);

  static final String PLAN = "compute_path_to_pose";
  static final String FOLLOW = "follow_path";
  static final String ROUTE = "compute_route";
  static final String VALIDATE = "is_path_valid";
  static final String CLEAR_LOCAL = "local_costmap/clear_entirely_local_costmap";
  static final String CLEAR_GLOBAL = "global_costmap/clear_entirely_global_costmap";

  Rig rig;

  Tree load(Distro distro, String name, String goal) {
    var file = Rig.shipped(distro.id(), name);
    rig = new Rig(distro);
    return rig.bench.tree(file, rig.bench.options().set(goalKey(name), goal));
  }

  /** The blackboard key from which a tree reads where to go. */
  static String goalKey(String name) {
    return name.equals(THROUGH_POSES) ? "goals" : "goal";
  }

  /** The poses of a goal of the planner. */
  static List<PoseStamped> stops(SeenGoal seen) {
    var goal = (ComputePathThroughPoses.Goal) seen.goal();
    return goal.goals().isEmpty() ? goal.goalsKilted().goals() : goal.goals();
  }

  @AfterEach
  void leavesNothingRunning() {
    if (rig != null) {
      rig.close();
    }
  }

  private static Stream<Arguments> inEach(List<String> names) {
    return Stream.of(Distro.values())
        .flatMap(distro -> names.stream().map(name -> Arguments.of(distro, name)));
  }

  static Stream<Arguments> all() {
    return Stream.of(
            inEach(RECOVERING),
            inEach(PLAIN),
            routing(),
            Stream.of(Arguments.of(Distro.LYRICAL, IN_BOUNDS)))
        .flatMap(trees -> trees);
  }

  static Stream<Arguments> routing() {
    return Stream.of(Distro.KILTED, Distro.LYRICAL)
        .flatMap(
            distro -> Stream.of(Arguments.of(distro, ON_GRAPH), Arguments.of(distro, ALONG_GRAPH)));
  }

  static Stream<Arguments> arriving() {
    return all().filter(tree -> !List.of(FOLLOW_POINT, CALIBRATION).contains(tree.get()[1]));
  }

  static Stream<Arguments> recovering() {
    return inEach(RECOVERING);
  }

  static Stream<Arguments> checkingThePath() {
    return inEach(List.of(IF_INVALID, IF_INVALID_WITH_RECOVERY, CONSISTENT));
  }

  static Stream<Arguments> everySecond() {
    return inEach(List.of(DEFAULT, BY_TIME, PATIENCE))
        .filter(tree -> tree.get()[0] != Distro.LYRICAL || tree.get()[1].equals(BY_TIME));
  }
}
