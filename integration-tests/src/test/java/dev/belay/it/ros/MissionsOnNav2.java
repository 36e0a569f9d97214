package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pauses, cleanups and checkpoints, on the real servers. */
class MissionsOnNav2 extends OnNav2 {
  @TempDir Path folder;

  /**
   * Pauses the work for a second, once it has run for so long. The first goal waits for discovery
   * and for the search for a robot guard, so that the work's goal does not.
   */
  private static String pausedAfter(int millis, String work) {
    return """
        <Sequence>
          <Wait wait_duration='0.1' moves_robot='true'/><Script code='hold := false'/>
          <Parallel>
            <PauseWhen><ScriptCondition code='hold'/>%s</PauseWhen>
            <Sequence><Sleep msec='%d' _post='hold = true'/><Sleep msec='1000' _post='hold = false'/></Sequence>
          </Parallel>
        </Sequence>"""
        .formatted(work, millis);
  }

  /** Nav2 itself ends a move up to one cycle late. */
  @Test
  void aPausedSpinTurnsOnlyWhatIsLeft() {
    robot.run(pausedAfter(1500, "<Spin spin_dist='2.5'/>")).expectExit(0);

    assertThat(base.count("spin", "CANCELED")).isOne();
    assertThat(base.pose().yaw()).isBetween(2.2, 2.55);
  }

  @Test
  void aPausedBackUpGoesOnlyWhatIsLeft() {
    robot.run(pausedAfter(1500, "<BackUp backup_dist='0.6' backup_speed='0.2'/>")).expectExit(0);

    assertThat(base.count("backup", "CANCELED")).isOne();
    assertThat(base.pose().x()).isBetween(-0.62, -0.53);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<NavigateToPose goal='2;0;0'/>",
        "<NavigateThroughPoses goals='0.5;0;0; 2;0;0'/>",
        "<FollowWaypoints goals='0.4;0;0; 2;0;0'/>",
        "<Sequence><ComputePathToPose goal='2;0;0' path='{path}'/><FollowPath path='{path}'/></Sequence>"
      })
  void aPausedDriveArrives(String drive) {
    Belay belay = robot.run(pausedAfter(3500, drive));

    assertThat(belay.expectExit(0)).contains("CANCELED, stop confirmed");
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
    assertThat(base.pose().distanceTo(2, 0)).isLessThan(0.4);
  }

  @Test
  void aSignalStopsTheDriveAndThenRunsTheCleanup() {
    Belay belay =
        robot.run("<TryFinally><NavigateToPose goal='3;0;0'/><Spin spin_dist='1'/></TryFinally>");
    belay.awaitWhileRunning("the base moves", base::isMoving);

    belay.process().signal("INT");

    belay.expectExit(130);
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
    assertThat(base.count("navigate_to_pose", "CANCELED")).isOne();
    assertThat(base.count("spin", "SUCCEEDED")).isOne();
  }

  @Test
  void aKilledMissionResumesItsDriveAndRepeatsNothingBeforeIt() {
    Path mission =
        robot.tree(Trees.sequence("<Spin spin_dist='0.2'/>", "<NavigateToPose goal='2;0;0'/>"));
    String file = folder.resolve("progress.json").toString();
    Belay first = robot.belay("run", mission, "--checkpoint", file);
    first.awaitWhileRunning("the base drives", () -> base.pose().x() > 0.3);
    first.kill().join();

    robot.belay("run", mission, "--checkpoint", file, "--resume").expectExit(0);

    assertThat(base.goals("spin")).hasSize(1);
    assertThat(base.pose().distanceTo(2, 0)).isLessThan(0.4);
  }
}
