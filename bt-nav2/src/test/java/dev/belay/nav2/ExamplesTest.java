package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.RobotListener;
import dev.belay.sim.robot.SeenGoal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The trees in {@code examples/}. */
class ExamplesTest {
  private static Tree load(Rig rig, String name) {
    Tree tree = rig.bench.tree(java.nio.file.Path.of("../examples", name), rig.bench.options());
    assertThat(tree.diagnostics()).isEmpty();
    return tree;
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void theDemoCancelsBaseThenArmAndDocksOnceBothHaveStopped(Distro distro) {
    try (var rig = new Rig(distro)) {
      List<String> cancels = new ArrayList<>();
      rig.robot.addListener(
          new RobotListener() {
            @Override
            public void onCancel(SeenGoal goal) {
              cancels.add(goal.action());
            }
          });

      assertThat(rig.bench.run(load(rig, "demo.xml"))).isEqualTo(Status.SUCCESS);

      assertThat(cancels).containsExactly("navigate_to_pose", "follow_joint_trajectory");
      List<SeenGoal> goals = rig.robot.goals();
      assertThat(goals)
          .extracting(SeenGoal::state)
          .containsExactly(
              GoalState.CANCELED, GoalState.CANCELED, GoalState.SUCCEEDED, GoalState.SUCCEEDED);
      assertThat(goals.get(2).startNanos()).isGreaterThan(goals.get(0).endNanos().orElseThrow());
      assertThat(rig.robot.state().docked()).isTrue();
      assertThat(rig.now()).isBetween(6.0, 9.0);
    }
  }

  @Test
  void thePatrolDoesNotDockWithAGoodBattery() {
    try (var rig = new Rig(Distro.JAZZY)) {
      assertThat(rig.bench.run(load(rig, "patrol.xml"))).isEqualTo(Status.SUCCESS);

      assertThat(rig.requests).hasSize(4).containsOnly("navigate_to_pose");
      rig.assertAt(1.5, -1.5);
    }
  }

  @Test
  void thePatrolDocksWhenTheBatteryIsLowAndThenTakesUpItsLeg() {
    try (var rig = new Rig(Distro.JAZZY)) {
      rig.robot.setFault(Fault.DRAINING_BATTERY, true);

      assertThat(rig.bench.run(load(rig, "patrol.xml"))).isEqualTo(Status.SUCCESS);

      List<SeenGoal> goals = rig.robot.goals();
      int docking = rig.requests.indexOf("dock_robot");
      assertThat(goals.get(docking - 1).state()).isEqualTo(GoalState.CANCELED);
      assertThat(goals.get(docking + 1).action()).isEqualTo("undock_robot");
      assertThat(goals.get(docking + 2).goal()).isEqualTo(goals.get(docking - 1).goal());
      assertThat(rig.states("navigate_to_pose")).filteredOn(GoalState.SUCCEEDED::equals).hasSize(4);
      assertThat(rig.robot.state().battery()).isGreaterThan(0.5);
      rig.assertAt(1.5, -1.5);
    }
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void pickAndPlaceMovesBaseAndArmTogether(Distro distro) {
    try (var rig = new Rig(distro)) {
      assertThat(rig.bench.run(load(rig, "pick_and_place.xml"))).isEqualTo(Status.SUCCESS);

      String base = "navigate_to_pose";
      String arm = "follow_joint_trajectory";
      assertThat(rig.requests)
          .containsExactly(base, arm, "gripper_cmd", base, arm, "gripper_cmd", arm);
      List<SeenGoal> goals = rig.robot.goals();
      assertThat(goals).allMatch(goal -> goal.state() == GoalState.SUCCEEDED);
      assertThat(goals.get(1).startNanos()).isLessThan(goals.get(0).endNanos().orElseThrow());
      rig.assertAt(1, 1, 1.57);
      assertThat(rig.robot.state().gripper()).isEqualTo(0.08);
    }
  }

  @Test
  void pickAndPlaceStopsTheArmWhenTheBaseIsBlocked() {
    try (var rig = new Rig(Distro.JAZZY)) {
      rig.robot.setFault(Fault.BLOCKED_PATH, true);

      assertThat(rig.bench.run(load(rig, "pick_and_place.xml"))).isEqualTo(Status.FAILURE);

      assertThat(rig.robot.goals())
          .extracting(SeenGoal::state)
          .containsExactly(GoalState.ABORTED, GoalState.CANCELED);
    }
  }
}
