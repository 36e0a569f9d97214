package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.ros2.RosContext;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The base stops although the mission's own process can do nothing about it. */
class SupervisionOnNav2 extends OnNav2 {
  private static final Duration LIMIT = RosContext.DEFAULT_LEASE.plusMillis(500);

  private void awaitDriving(Belay belay) {
    belay.awaitWhileRunning("the base drives", () -> base.isMoving() && base.pose().x() > 0.3);
  }

  private void assertStopsAfterALease(String cause) {
    Instant since = Instant.now();
    Await.until("the base is still", () -> !base.isMoving());
    report(
        "the base was still %d ms after %s"
            .formatted(Duration.between(since, Instant.now()).toMillis(), cause));
    base.assertAtRestSince(since.plus(LIMIT), "a lease and half a second had passed");
    assertThat(base.count("follow_path", "SUCCEEDED")).as("arrivals").isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"NavigateToPose", "FollowPath", "FollowWaypoints"})
  void theGuardStopsTheBaseWhenTheLinkIsCut(String node) {
    robot.belay("guard").process().await("^Guarding");
    Belay mission = robot.belayOnLaptop("run", robot.tree(Trees.drive(node, Trees.FAR)));
    awaitDriving(mission);

    robot.host().setLinkCut(true);

    assertStopsAfterALease("the cut");
    robot.host().setLinkCut(false);
    assertThat(mission.expectExit(1)).contains("SUPERVISION_LOST");
  }

  @Test
  void theGuardianStopsTheBaseOfAFrozenProcess() {
    Belay mission = robot.run(Trees.drive("NavigateToPose", Trees.FAR));
    awaitDriving(mission);

    mission.process().signal("STOP");

    assertStopsAfterALease("the freeze");
    mission.process().signal("CONT");
    assertThat(mission.expectExit(1)).contains("SUPERVISION_LOST");
  }

  @Test
  void theNextStartStopsTheBaseAfterAllWereKilled() {
    Belay mission = robot.run(Trees.drive("NavigateToPose", Trees.FAR));
    awaitDriving(mission);
    mission.process().signal("STOP");
    mission.process().handle().children().forEach(ProcessHandle::destroyForcibly);
    mission.close();
    double killedAt = base.pose().x();
    Await.until("the base has driven on", () -> base.pose().x() > killedAt + 0.3);

    Belay next = robot.run("<WaitForGoalsToStop/>");

    assertThat(next.expectExit(0)).contains("an earlier run left goal");
    base.assertAtRestSince(next.exitTime(), "the next start exited");
  }
}
