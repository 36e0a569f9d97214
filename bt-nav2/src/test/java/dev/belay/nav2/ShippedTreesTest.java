package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.Link;
import dev.belay.sim.robot.Box;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.PlanarPose;
import dev.belay.sim.robot.SeenGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of Nav2's trees does what it is for. */
class ShippedTreesTest extends ShippedTrees {
  @ParameterizedTest
  @EnumSource(Distro.class)
  void theseAreAllTheTrees(Distro distro) throws IOException {
    try (var files = Files.list(Rig.shipped(distro.id(), DEFAULT).getParent())) {
      assertThat(files.map(file -> file.getFileName().toString().replace(".xml", "")))
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(
                      Stream.of("nav2_tree_nodes"),
                      all()
                          .filter(tree -> tree.get()[0] == distro)
                          .map(tree -> (String) tree.get()[1]))
                  .toList());
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void passesTheCheckWithNoWarning(Distro distro, String name) {
    assertThat(load(distro, name, "1;0;0").diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFAULT, PATIENCE})
  void onLyricalReplansEverySecondUntilFourMetresAreLeft(String name) {
    Tree tree = load(Distro.LYRICAL, name, "-4;-5;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(-4, -5, 0);
    assertThat(rig.gaps(PLAN))
        .hasSizeGreaterThan(4)
        .allSatisfy(gap -> assertThat(gap).isBetween(1.0, 1.1));
    List<SeenGoal> drives = rig.robot.goals(FOLLOW);
    assertThat(drives).allMatch(goal -> goal.cancelNanos().isEmpty());
    assertThat(Geometry.length(((FollowPath.Goal) drives.get(drives.size() - 1).goal()).path()))
        .isBetween(3.9, 4.5);
  }

  @ParameterizedTest
  @MethodSource("everySecond")
  void replansEverySecondAndArrivesWithoutStopping(Distro distro, String name) {
    Tree tree = load(distro, name, "5;0;1.57");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(5, 0, 1.57);
    assertThat(rig.track).as("it went around the shelf").allMatch(rig.robot.map()::isFree);
    assertThat(rig.gaps(PLAN))
        .hasSizeGreaterThan(10)
        .allSatisfy(gap -> assertThat(gap).isBetween(1.0, 1.1));
    assertThat(rig.robot.goals(FOLLOW))
        .hasSizeGreaterThan(10)
        .as("each new path is an update, and none a cancel")
        .allMatch(goal -> goal.cancelNanos().isEmpty());
    assertThat(tree.diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void replansEachMetre(Distro distro) {
    Tree tree = load(distro, BY_DISTANCE, "0;3.5;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(0, 3.5, 0);
    assertThat(rig.robot.goals(FOLLOW))
        .extracting(
            goal -> ((FollowPath.Goal) goal.goal()).path().poses().get(0).pose().position().y())
        .zipSatisfy(
            List.of(0.0, 1.0, 2.0, 3.0),
            (y, metre) -> assertThat(y).isCloseTo(metre, within(0.15)));
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void replansEverySecondAtSpeedAndRarelyWhenStanding(Distro distro) {
    Tree tree = load(distro, BY_SPEED, "0;-5;0");
    rig.at(5.2, () -> rig.robot.setFault(Fault.BLOCKED_PATH, true));
    rig.at(6.8, () -> rig.robot.setFault(Fault.BLOCKED_PATH, false));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(0, -5, 0);
    List<Double> gaps = rig.gaps(PLAN);
    assertThat(gaps.subList(2, 6)).allSatisfy(gap -> assertThat(gap).isCloseTo(1, within(0.05)));
    assertThat(gaps.size() == 6 ? rig.now() - 6 : gaps.get(6)).isGreaterThan(9);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void replansOnlyForANewGoal(Distro distro) {
    Tree tree = load(distro, IF_UPDATED, "3;0;0");
    assertThat(rig.tickFor(tree, 4)).isEqualTo(Status.RUNNING);
    assertThat(rig.robot.goals(PLAN)).hasSize(1);

    tree.blackboard().set("goal", "1;2;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    rig.assertAt(1, 2, 0);
    assertThat(rig.robot.goals(PLAN)).hasSize(2);
  }

  /**
   * One of Lyrical's trees first asks whether the goal is new when it has a path, and so plans
   * twice.
   */
  private static int firstPlans(Distro distro, String name) {
    return distro == Distro.LYRICAL && name.equals(CONSISTENT) ? 2 : 1;
  }

  @ParameterizedTest
  @MethodSource("checkingThePath")
  void keepsItsPathUntilAnObstacleAppearsOnIt(Distro distro, String name) {
    Tree tree = load(distro, name, "0;-4.5;0");
    assertThat(rig.tickFor(tree, 3)).isEqualTo(Status.RUNNING);
    int plans = firstPlans(distro, name);
    assertThat(rig.robot.goals(PLAN)).hasSize(plans);

    rig.robot.addObstacle(new Box(-0.5, -3.2, 0.5, -2.8));

    assertThat(rig.tickFor(tree, 8)).isEqualTo(Status.RUNNING);
    assertThat(rig.robot.goals(PLAN)).hasSize(plans + 1);
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    rig.assertAt(0, -4.5, 0);
    assertThat(rig.track).allMatch(rig.robot.map()::isFree);
    assertThat(rig.requests).doesNotContain(CLEAR_LOCAL, "spin");
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void replansAValidPathAfterTenSeconds(Distro distro) {
    // Lyrical's keeps a valid path for the last four metres.
    boolean far = distro == Distro.LYRICAL;
    Tree tree = load(distro, CONSISTENT, far ? "-5.6;-5.6;0" : "-4;-5;0");
    if (far) {
      rig.robot.shove(1, 1);
    }

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(far ? -5.6 : -4, far ? -5.6 : -5, 0);
    assertThat(rig.gaps(PLAN).stream().skip(firstPlans(distro, CONSISTENT) - 1))
        .singleElement()
        .satisfies(gap -> assertThat(gap).isBetween(10.0, 11.2));
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void passesEachPoseAndDropsItFromLaterPlans(Distro distro) {
    Tree tree = load(distro, THROUGH_POSES, "2;0;0; 2;2;0; -1;2;3.14");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(-1, 2, 3.14);
    assertThat(rig.closestTo(2, 0)).isLessThan(0.7);
    assertThat(rig.closestTo(2, 2)).isLessThan(0.7);
    assertThat(rig.robot.goals("compute_path_through_poses"))
        .extracting(goal -> stops(goal).size())
        .containsSubsequence(3, 2, 1)
        .isSortedAccordingTo(Comparator.reverseOrder());
    if (distro.compareTo(Distro.KILTED) >= 0) {
      assertThat(tree.blackboard().getList("waypoint_statuses", WaypointStatus.class).orElseThrow())
          .extracting(WaypointStatus::waypointStatus)
          .containsExactly(
              WaypointStatus.COMPLETED, WaypointStatus.COMPLETED, WaypointStatus.PENDING);
    }
  }

  /**
   * Lyrical's tree keeps its first path near the goal, so that one must be short enough for
   * patience.
   */
  private static double nearGoal(Distro distro) {
    return distro == Distro.LYRICAL ? -2.9 : -3;
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void waitsForAnObstacleNearTheGoalToGoAway(Distro distro) {
    Tree tree = load(distro, PATIENCE, "0;" + nearGoal(distro) + ";0");
    var crowd = new Box(-3, -2.5, 3, -2.3);
    rig.at(2.5, () -> rig.robot.addObstacle(crowd));
    rig.at(6.5, () -> rig.robot.removeObstacle(crowd));

    assertThat(rig.tickFor(tree, 6)).isEqualTo(Status.RUNNING);
    assertThat(rig.states(FOLLOW)).endsWith(GoalState.CANCELED);
    assertThat(rig.states("wait")).containsExactly(GoalState.EXECUTING);
    assertThat(rig.robot.state().isStill()).isTrue();

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    rig.assertAt(0, nearGoal(distro), 0);
    assertThat(rig.track).as("it took no detour").allMatch(pose -> Math.abs(pose.x()) < 0.3);
    assertThat(rig.states("wait")).containsExactly(GoalState.CANCELED);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void takesTheDetourWhenItsPatienceIsOver(Distro distro) {
    Tree tree = load(distro, PATIENCE, "0;" + nearGoal(distro) + ";0");
    rig.at(2.5, () -> rig.robot.addObstacle(new Box(-3, -2.5, 2.5, -2.3)));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(0, nearGoal(distro), 0);
    assertThat(rig.states("wait")).containsExactly(GoalState.SUCCEEDED);
    assertThat(rig.track).allMatch(rig.robot.map()::isFree);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void followsAMovingPointAtOneMetre(Distro distro) {
    Tree tree = load(distro, FOLLOW_POINT, "2.5;0;0");
    Consumer<String> point =
        rig.publisher("/goal_update", "geometry_msgs/PoseStamped", Qos.DEFAULT);

    assertThat(rig.tickFor(tree, 7)).isEqualTo(Status.RUNNING);
    assertThat(rig.pose().distanceTo(new PlanarPose(2.5, 0, 0))).isBetween(0.7, 1.1);

    point.accept("8000000000;map;1.5;3;0;0;0;0;1");
    assertThat(rig.tickFor(tree, 9)).isEqualTo(Status.RUNNING);
    assertThat(rig.pose().distanceTo(new PlanarPose(1.5, 3, 0))).isBetween(0.7, 1.1);
    tree.halt();
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void drivesThreeSquares(Distro distro) {
    Tree tree = load(distro, CALIBRATION, "");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(0, 0, 0);
    assertThat(List.of(rig.closestTo(2, 0), rig.closestTo(2, 2), rig.closestTo(0, 2)))
        .allMatch(miss -> miss < 0.06);
    assertThat(rig.states("drive_on_heading")).hasSize(12).containsOnly(GoalState.SUCCEEDED);
    assertThat(rig.states("spin")).hasSize(12).containsOnly(GoalState.SUCCEEDED);
    assertThat(tree.blackboard().get("number_recoveries")).isEmpty();
  }

  @Test
  void usesThePlannerThatItsTopicNames() {
    Tree tree = load(Distro.JAZZY, DEFAULT, "2;0;0");
    Consumer<String> choice = rig.publisher("/planner_selector", "std_msgs/String", Qos.LATCHED);
    rig.at(1.5, () -> choice.accept("Lattice"));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.goals(PLAN))
        .extracting(goal -> ((ComputePathToPose.Goal) goal.goal()).plannerId())
        .startsWith("GridBased", "GridBased", "Lattice");
  }

  @ParameterizedTest
  @MethodSource("arriving")
  void arrivesOverASlowLinkWithNoRecovery(Distro distro, String name) {
    Tree tree = load(distro, name, "5;1;3");
    rig.bench.network().setLink(Link.withLatency(Duration.ofMillis(130)));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(5, 1, 3);
    assertThat(tree.blackboard().get("number_recoveries")).isEmpty();
  }
}
