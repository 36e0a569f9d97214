package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.robot.SeenGoal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The goals of a cleanup, and of the nodes around it, seen from the simulated robot. */
class CleanupsTest {
  private static final String DRIVE = "<NavigateToPose goal='3;0;0' error='{error}'/>";
  private static final String STOW =
      "<FollowJointTrajectory joints='shoulder' positions='1' duration='1'/>";

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private static String haltedAfterASecond(String work, String cleanup) {
    return "<Timeout msec='1000'><TryFinally>" + work + cleanup + "</TryFinally></Timeout>";
  }

  private void assertOneAtATime(String... actions) {
    List<SeenGoal> goals = rig.robot.goals();
    assertThat(goals).extracting(SeenGoal::action).containsExactly(actions);
    for (int i = 1; i < goals.size(); i++) {
      assertThat(goals.get(i).startNanos())
          .isGreaterThanOrEqualTo(goals.get(i - 1).endNanos().orElseThrow());
    }
  }

  @Test
  void theCleanupWaitsForTheWorkAndTheNextGoalForTheWholeCleanup() {
    String cleanup = "<Sequence>" + STOW + "<Sleep msec='200'/><BackUp/></Sequence>";

    assertThat(rig.run("<Fallback>" + haltedAfterASecond(DRIVE, cleanup) + "<Spin/></Fallback>"))
        .isEqualTo(Status.SUCCESS);

    assertOneAtATime("navigate_to_pose", "follow_joint_trajectory", "backup", "spin");
  }

  @Test
  void aGoalThatWaitedForACleanupThatFailsIsNotSent() {
    String cleanup = "<ForceFailure>" + STOW + "</ForceFailure>";
    Tree tree =
        rig.bench.tree(
            "<Fallback>" + haltedAfterASecond("<Spin/>", cleanup) + DRIVE + "</Fallback>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("PREVIOUS_GOAL_ACTIVE");
    assertOneAtATime("spin", "follow_joint_trajectory");
  }

  @Test
  void waitingForGoalsToStopWaitsForACleanupToo() {
    Tree tree =
        rig.bench.tree(
            "<Fallback>"
                + haltedAfterASecond("<Spin/>", STOW)
                + "<WaitForGoalsToStop _onSuccess='still := true'/></Fallback>");

    rig.tickFor(tree, 1.9);
    assertThat(tree.blackboard().get("still")).isEmpty();
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void thatWaitGoesOnAfterAPause() {
    Tree tree =
        rig.bench.tree(
            "<Fallback>"
                + haltedAfterASecond("<Spin/>", STOW)
                + "<WaitForGoalsToStop _onSuccess='still := true'/></Fallback>");
    rig.tickFor(tree, 1.5);
    var unused = tree.pause();
    rig.tickFor(tree, 1);

    tree.resume();
    tree.tick();

    assertThat(tree.blackboard().get("still")).isEmpty();
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void thatWaitNeedsNoOtherRosNodeInItsTree() {
    Tree tree =
        rig.bench.tree(
            "<Fallback>"
                + haltedAfterASecond("<Sleep msec='9000'/>", "<Sleep msec='1000'/>")
                + "<WaitForGoalsToStop _onSuccess='still := true'/></Fallback>");

    rig.tickFor(tree, 1.9);
    assertThat(tree.blackboard().get("still")).isEmpty();
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void twoCleanupsRunSideBySide() {
    rig.run(
        "<Timeout msec='500'><Parallel><TryFinally>"
            + DRIVE
            + "<BackUp/></TryFinally><TryFinally><Sleep msec='9000'/>"
            + STOW
            + "</TryFinally></Parallel></Timeout>");

    assertThat(rig.robot.goals("backup").get(0).startNanos())
        .isLessThan(rig.robot.goals("follow_joint_trajectory").get(0).endNanos().orElseThrow());
    assertThat(rig.robot.goals("follow_joint_trajectory").get(0).startNanos())
        .isLessThan(rig.robot.goals("backup").get(0).endNanos().orElseThrow());
  }

  @Test
  void aHandlerDoesNotWaitForTheCleanupThatItHasPaused() {
    Tree tree =
        rig.bench.tree(
            "<PauseWhen><ScriptCondition code='hold'/><TryFinally><AlwaysSuccess/>"
                + STOW
                + "</TryFinally><Spin _post='hold = false'/></PauseWhen>",
            rig.bench.options().set("hold", false));
    rig.at(0.5, () -> tree.blackboard().set("hold", true));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertOneAtATime("follow_joint_trajectory", "spin", "follow_joint_trajectory");
  }

  @Test
  void aShutdownRunsTheCleanup() {
    Tree tree = rig.bench.tree("<TryFinally cause='{cause}'>" + DRIVE + STOW + "</TryFinally>");
    rig.tickFor(tree, 1);

    assertThat(rig.bench.ros().shutDown()).isEmpty();

    assertThat(tree.blackboard().get("cause")).contains("SHUTDOWN");
    assertThat(rig.states("follow_joint_trajectory")).containsExactly(GoalState.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noCleanupStartsAfterALapsedLease(boolean halted) {
    rig.bench.ros().setLease(Duration.ofSeconds(2));
    Tree tree = rig.bench.tree("<TryFinally>" + DRIVE + STOW + "</TryFinally>");
    rig.tickFor(tree, 1);
    rig.bench.clock().advance(Duration.ofSeconds(3));

    if (halted) {
      tree.halt();
    } else {
      assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    }

    assertOneAtATime("navigate_to_pose");
  }

  @Test
  void norDoesOneThatIsTickedBeforeTheNodeThatLostItsGoal() {
    rig.bench.ros().setLease(Duration.ofSeconds(2));
    Tree tree =
        rig.bench.tree(
            "<ParallelAll><TryFinally><Sleep msec='2000'/>"
                + STOW
                + "</TryFinally>"
                + DRIVE
                + "</ParallelAll>");
    rig.tickFor(tree, 1);
    rig.bench.clock().advance(Duration.ofSeconds(3));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertOneAtATime("navigate_to_pose");
  }

  @Test
  void workThatMovesAgainAfterALapseIsCleanedUp() {
    rig.bench.ros().setLease(Duration.ofSeconds(2));
    Tree tree =
        rig.bench.tree(
            "<TryFinally><RetryUntilSuccessful num_attempts='2'>"
                + DRIVE
                + "</RetryUntilSuccessful>"
                + STOW
                + "</TryFinally>");
    rig.tickFor(tree, 1);
    rig.bench.clock().advance(Duration.ofSeconds(3));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertOneAtATime("navigate_to_pose", "navigate_to_pose", "follow_joint_trajectory");
  }
}
