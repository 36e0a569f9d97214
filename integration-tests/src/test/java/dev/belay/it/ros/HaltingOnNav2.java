package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to end a drive early stops the base. */
class HaltingOnNav2 extends OnNav2 {
  @ParameterizedTest
  @ValueSource(strings = {"NavigateToPose", "FollowPath", "FollowWaypoints"})
  void aParallelThatEndsEarlyStopsTheBase(String node) {
    String timer = Trees.sequence(Trees.cue("go"), "<Sleep msec='500'/>");
    Belay belay = startDriving(Trees.race(Trees.drive(node, Trees.FAR), timer));

    base.command("cue go");

    assertStopWasTrue(belay, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NavigateToPose", "FollowPath", "FollowWaypoints"})
  void sigintStopsTheBase(String node) {
    Belay belay = startDriving(Trees.drive(node, Trees.FAR));

    belay.process().signal("INT");

    assertStopWasTrue(belay, 130);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NavigateToPose", "FollowPath", "FollowWaypoints"})
  void theGuardianStopsTheBaseAfterAKill(String node) {
    Belay belay = startDriving(Trees.drive(node, Trees.FAR));

    base.assertAtRestSince(belay.kill().join(), "the guardian exited");

    assertThat(base.count("follow_path", "SUCCEEDED")).as("arrivals").isZero();
  }

  private Belay startDriving(String root) {
    Belay belay = robot.run(root);
    belay.awaitWhileRunning("the base drives", () -> base.isMoving() && base.pose().x() > 0.3);
    return belay;
  }

  private void assertStopWasTrue(Belay belay, int status) {
    assertThat(belay.expectExit(status)).containsPattern("drive: .*stop confirmed");
    base.assertAtRestSince(belay.stopConfirmed().orElseThrow(), "Belay confirmed the stop");
    assertThat(base.count("follow_path", "SUCCEEDED")).as("arrivals").isZero();
  }
}
