package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What single nodes make of the real servers. */
class NodesOnNav2 extends OnNav2 {
  @ParameterizedTest
  @ValueSource(strings = {"FollowPath", "NavigateToPose"})
  void aGoalOutsideTheMapPrintsItsErrorCodeByName(String node) {
    Belay belay = robot.run(Trees.drive(node, "100;100;0"));

    // Humble's results have no error codes.
    assertThat(belay.expectExit(1))
        .contains(SourcedRos.isHumble() ? "ABORTED" : "204 GOAL_OUTSIDE_MAP");
  }

  @Test
  void aGoalRelativeToTheBaseStaysWhereItWas() {
    Belay belay =
        robot.belay("run", SourcedRos.defaultTree(), "--set", "goal=0;base_link;1;0;0;0;0;0;1");

    belay.awaitWhileRunning("it ends", () -> belay.hasExited() || base.pose().x() > 2);

    assertThat(base.pose().x()).as("how far the base has run").isLessThan(2);
    belay.expectExit(0);
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
    assertThat(base.pose().distanceTo(1, 0)).isLessThan(0.4);
  }

  /** The base's {@code /clock} starts at zero, and Nav2 is on the system's time. */
  @Test
  void cancelSpinStopsAnotherClientsSpinThoughItsClockIsBehind() {
    Belay spinner = robot.run("<Spin spin_dist='1000rad' time_allowance='1000'/>");
    spinner.awaitWhileRunning("the base turns", base::isMoving);

    // The Sleep ends only once the simulated time has arrived, and is no longer zero.
    Belay canceller =
        robot.run(
            Trees.sequence("<Sleep msec='200'/>", "<CancelSpin/>"),
            "--ros-args",
            "-r",
            "__node:=canceller",
            "-p",
            "use_sim_time:=true");

    canceller.expectExit(0);
    base.assertAtRestSince(canceller.exitTime(), "the canceller exited");
    assertThat(base.count("spin", "CANCELED")).isOne();
    assertThat(spinner.expectExit(1)).contains("CANCELED");
  }
}
