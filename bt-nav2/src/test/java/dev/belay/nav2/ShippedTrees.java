package dev.belay.nav2;

import dev.belay.core.Tree;
import dev.belay.msg.Distro;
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
  static final List<String> RECOVERING =
      List.of(DEFAULT, THROUGH_POSES, CONSISTENT, PATIENCE, IF_INVALID_WITH_RECOVERY);
  static final List<String> PLAIN =
      List.of(IF_INVALID, IF_UPDATED, BY_TIME, BY_DISTANCE, BY_SPEED, FOLLOW_POINT, CALIBRATION);

  static final String PLAN = "compute_path_to_pose";
  static final String FOLLOW = "follow_path";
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

  @AfterEach
  void leavesNothingRunning() {
    if (rig != null) {
      rig.close();
    }
  }

  private static Stream<Arguments> inBoth(List<String> names) {
    return Stream.of(Distro.values())
        .flatMap(distro -> names.stream().map(name -> Arguments.of(distro, name)));
  }

  static Stream<Arguments> all() {
    return Stream.concat(inBoth(RECOVERING), inBoth(PLAIN));
  }

  static Stream<Arguments> arriving() {
    return all().filter(tree -> !List.of(FOLLOW_POINT, CALIBRATION).contains(tree.get()[1]));
  }

  static Stream<Arguments> recovering() {
    return inBoth(RECOVERING);
  }

  static Stream<Arguments> checkingThePath() {
    return inBoth(List.of(IF_INVALID, IF_INVALID_WITH_RECOVERY, CONSISTENT));
  }

  static Stream<Arguments> everySecond() {
    return inBoth(List.of(DEFAULT, BY_TIME, PATIENCE));
  }
}
