package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.Link;
import dev.belay.sim.robot.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Nav2's trees with a blocked path, a failing planner and halts. */
class ShippedTreesInTroubleTest extends ShippedTrees {
  @ParameterizedTest
  @EnumSource(value = Distro.class, mode = EnumSource.Mode.EXCLUDE, names = "LYRICAL")
  void runsItsRecoveriesInNav2sOrderWhenThePathIsBlocked(Distro distro) {
    Tree tree = load(distro, DEFAULT, "2;0;0");
    rig.robot.setFault(Fault.BLOCKED_PATH, true);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    // Each of the seven attempts clears the local costmap once by itself.
    assertThat(rig.requests.stream().filter(name -> !name.equals(PLAN) && !name.equals(FOLLOW)))
        .containsExactly(
            CLEAR_LOCAL,
            CLEAR_LOCAL,
            CLEAR_GLOBAL,
            CLEAR_LOCAL,
            "spin",
            CLEAR_LOCAL,
            "wait",
            CLEAR_LOCAL,
            "backup",
            CLEAR_LOCAL,
            CLEAR_LOCAL,
            CLEAR_GLOBAL,
            CLEAR_LOCAL,
            "spin",
            CLEAR_LOCAL);
    rig.assertAt(0, -0.3, 3.14);
    assertThat(tree.blackboard().get("number_recoveries")).contains(15);
  }

  @Test
  void onLyricalGivesUpAfterOneRoundOfRecoveries() {
    Tree tree = load(Distro.LYRICAL, DEFAULT, "2;0;0");
    rig.robot.setFault(Fault.BLOCKED_PATH, true);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(
            rig.requests.stream().filter(name -> !List.of(PLAN, FOLLOW, VALIDATE).contains(name)))
        .containsExactly(
            CLEAR_LOCAL,
            CLEAR_LOCAL,
            CLEAR_GLOBAL,
            CLEAR_LOCAL,
            "spin",
            CLEAR_LOCAL,
            "wait",
            CLEAR_LOCAL,
            "backup");
  }

  @ParameterizedTest
  @MethodSource("recovering")
  void recoversAndArrivesOnceTheWayIsFree(Distro distro, String name) {
    Tree tree = load(distro, name, "2;0;0");
    rig.robot.setFault(Fault.BLOCKED_PATH, true);
    rig.at(12, () -> rig.robot.setFault(Fault.BLOCKED_PATH, false));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(2, 0, 0);
    assertThat(rig.requests).containsSubsequence(FOLLOW, CLEAR_LOCAL, CLEAR_GLOBAL, "spin", FOLLOW);
  }

  @ParameterizedTest
  @MethodSource("recovering")
  void recoversFromAFailingPlanner(Distro distro, String name) {
    Tree tree = load(distro, name, "2;0;0");
    rig.robot.setFault(Fault.FAILING_PLANNER, true);
    rig.at(3, () -> rig.robot.setFault(Fault.FAILING_PLANNER, false));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(2, 0, 0);
    assertThat(rig.requests).containsSubsequence(CLEAR_GLOBAL, CLEAR_LOCAL, "spin", "wait", FOLLOW);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void aNewGoalEndsARecovery(Distro distro) {
    Tree tree = load(distro, DEFAULT, "2;0;0");
    rig.robot.setFault(Fault.FAILING_PLANNER, true);
    assertThat(rig.tickFor(tree, 3)).isEqualTo(Status.RUNNING);
    assertThat(rig.states("wait")).containsExactly(GoalState.EXECUTING);

    rig.robot.setFault(Fault.FAILING_PLANNER, false);
    tree.blackboard().set("goal", "0;1;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(rig.states("wait")).containsExactly(GoalState.CANCELED);
    rig.assertAt(0, 1, 0);
  }

  @Test
  void triesNoRecoveryForAGoalOutsideTheMap() {
    Tree tree = load(Distro.JAZZY, DEFAULT, "50;0;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(rig.requests).containsExactly(PLAN);
    assertThat(tree.blackboard().get("compute_path_error_code")).contains(204);
  }

  @ParameterizedTest
  @MethodSource("all")
  void leavesNoGoalRunningWhenHaltedAtARandomTick(Distro distro, String name) {
    var random = new Random(Objects.hash(distro.id(), name));
    Tree tree = load(distro, name, "-4;-4;0");
    for (int round = 0; round < 12; round++) {
      // Most of what can go wrong is in the first ticks, and in the recoveries.
      int ticks = 1 + random.nextInt(round % 2 == 0 ? 12 : 700);
      // On a slow link, a halt also finds goals and updates that are not yet accepted.
      rig.bench.network().setLink(Link.withLatency(Duration.ofMillis(random.nextInt(3) * 40L)));
      rig.robot.setFault(Fault.BLOCKED_PATH, round % 4 == 1);
      rig.robot.setFault(Fault.FAILING_PLANNER, round % 6 == 3);
      tree.blackboard().set(goalKey(name), round % 8 < 4 ? "-4;-4;0" : "2;4;0");
      rig.tickFor(tree, ticks * 0.01);

      tree.halt();

      assertThat(rig.bench.ros().awaitStops()).isEmpty();
      rig.bench.clock().advance(Duration.ofMillis(400));
      assertThat(rig.robot.liveGoals()).as("round %d, after %d ticks", round, ticks).isEmpty();
      assertThat(rig.robot.state().isStill()).isTrue();
    }
    assertThat(rig.robot.goals()).anyMatch(goal -> goal.state() == GoalState.CANCELED);
  }
}
