package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Belay does not disturb the other nodes on a robot's graph. */
class MannersOnNav2 extends OnNav2 {
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "type hash|failed to send|failed to (take|parse)|deseriali[sz]|ParticipantEntitiesInfo"
              + "|incompatible|invalid data size|malformed|bad_alloc|Fast CDR exception"
              + "|\\[(RTPS|SUBSCRIBER|PUBLISHER|DATA_|XTYPES|DYN_)\\w* (Error|Warning)"
              + "|\\[(WARN|ERROR|FATAL)\\] \\S+ \\[rmw",
          Pattern.CASE_INSENSITIVE);

  /** What the peers said of each other, before Belay came. */
  private List<String> before;

  @Override
  void prepare() {
    super.prepare();
    before = complaints();
  }

  @Test
  void noPeerLogsAWarningAboutBelay() {
    robot.belay("run", SourcedRos.defaultTree(), "--set", "goal=1;0;0").expectExit(0);
    Belay halted =
        robot.run(
            Trees.sequence(
                "<Spin spin_dist='0.3'/>",
                "<ClearEntireCostmap service_name='local_costmap/clear_entirely_local_costmap'/>",
                Trees.race(Trees.drive("NavigateToPose", Trees.FAR), Trees.cue("halt"))));
    halted.awaitWhileRunning("the base drives on", () -> base.pose().x() > 1.5);
    base.command("cue halt");
    halted.expectExit(0);
    base.assertAtRestSince(halted.exitTime(), "Belay exited");

    List<String> complaints = complaints();
    before.forEach(complaints::remove);
    assertThat(complaints.stream().limit(10)).as("the first of %d", complaints.size()).isEmpty();
  }

  private List<String> complaints() {
    List<String> lines = new ArrayList<>(robot.nav2().lines());
    lines.addAll(base.lines());
    lines.removeIf(COMPLAINT.asPredicate().negate());
    return lines;
  }

  @Test
  void theSimulatedRobotRefusesToJoinARealOne() {
    Belay sim = robot.belay("sim", "--reach", "graph");

    Await.until(
        "it has decided", () -> sim.hasExited() || sim.process().output().contains("is ready"));
    assertThat(sim.process().output()).doesNotContain("is ready");
    assertThat(sim.expectExit(2)).containsPattern("/(tf|" + String.join("|", Nav2.actions()) + ")");
    base.assertUntouched();
  }
}
