package dev.belay.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.RosContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Cleanups, pauses and checkpoints of {@code belay run}, with {@code belay sim} in another process.
 */
class MissionsIT {
  private static final String STOW =
      "<FollowJointTrajectory name='stow' joints='shoulder' positions='1' duration='%s'/>";

  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  private Path tree(String root) throws IOException {
    return Installed.tree(folder.resolve("Mission.xml"), root);
  }

  private Path endlessWith(String cleanup) throws IOException {
    return tree(
        "<TryFinally timeout='600000' cause='{cause}'>"
            + Installed.ENDLESS
            + "<Sequence><Log code=\"'cause ' .. cause\"/>"
            + cleanup
            + "</Sequence></TryFinally>");
  }

  @Test
  void aSignalRunsTheCleanup() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess run = installed.belay(installed.joining("run", endlessWith(STOW.formatted(1.5))));
    robot.await("spin: accepted");

    run.signal("INT");

    assertThat(run.expectExit(130)).contains("cause SHUTDOWN");
    robot.await("spin: CANCELED");
    robot.await("follow_joint_trajectory: SUCCEEDED");
  }

  @Test
  void aSecondSignalHaltsTheCleanup() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess run =
        installed.belay(
            installed.joining("run", endlessWith("<Sleep msec='1000'/>" + STOW.formatted(600))));
    robot.await("spin: accepted");
    run.signal("INT");
    robot.await("follow_joint_trajectory: accepted");

    run.signal("TERM");

    assertThat(run.expectExit(4)).containsPattern("the cleanup of .* was halted");
    robot.await("follow_joint_trajectory: CANCELED");
  }

  @Test
  void aCleanupThatFailsComesAheadOfSuccess() throws IOException {
    Path tree =
        tree(
            "<ForceSuccess><TryFinally><AlwaysSuccess/><AlwaysFailure/></TryFinally></ForceSuccess>");

    assertThat(installed.belay("run", "--sim", tree).expectExit(4))
        .containsPattern("the cleanup of .* failed");
  }

  @Test
  void soDoesAStopGoalThatDoesNotFinish() throws IOException {
    try (RosContext robot = installed.join("gripper").build()) {
      var started = new CompletableFuture<Boolean>();
      var nothing = GripperCommand.Result.builder().build();
      robot.actionServer(
          GripperCommand.TYPE,
          "gripper_cmd",
          goal -> {
            if (!started.complete(true)) {
              goal.abort(nothing);
            } else {
              goal.cancelRequest().thenRun(() -> goal.canceled(nothing));
            }
          });
      ChildProcess run =
          installed.belay(
              installed.joining(
                  "run", tree("<GripperCommand position='0' halt_position='0.08'/>")));
      started.join();

      run.signal("INT");

      assertThat(run.expectExit(4)).containsPattern("stop goal .* failed");
    }
  }

  @Test
  void anOperatorPausesAndResumesThroughServices() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess run = installed.belay(installed.joining("run", tree(STOW.formatted(600))));
    robot.await("follow_joint_trajectory: accepted");
    String call =
        "<RosService service_name='/belay/%s' type='std_srvs/Trigger' success_field='success'/>";
    Path operator =
        Installed.tree(
            folder.resolve("Operator.xml"),
            "<Sequence><Inverter>"
                + call.formatted("resume")
                + "</Inverter>"
                + call.formatted("pause")
                + call.formatted("resume")
                + "</Sequence>");

    installed
        .belay(installed.joining("run", operator, "--ros-args", "-r", "__node:=operator"))
        .expectExit(0);

    robot.await("follow_joint_trajectory: CANCELED");
    robot.await("follow_joint_trajectory: accepted");
    run.signal("INT");
    run.expectExit(130);
  }

  @Test
  void aKilledMissionResumesAtItsItem() throws IOException {
    ChildProcess robot = installed.robot();
    Path tree =
        tree(
            "<ForEach items='0.1;0.2;0.3' item='{p}'><Sequence><Log code=\"'item ' .. p\"/><FollowJointTrajectory joints='shoulder' positions='{p}' duration='1.5'/></Sequence></ForEach>");
    Path file = folder.resolve("progress.json");
    ChildProcess first = installed.belay(installed.joining("run", tree, "--checkpoint", file));
    robot.await("follow_joint_trajectory: accepted");
    robot.await("follow_joint_trajectory: accepted");
    first.signal("KILL");
    first.awaitExit();

    assertThat(installed.belay(installed.joining("run", tree, "--checkpoint", file)).expectExit(2))
        .contains("holds unfinished work");
    assertThat(
            installed
                .belay(installed.joining("run", tree, "--checkpoint", file, "--resume"))
                .expectExit(0))
        .contains("Mission resumes", "item 0.3")
        .doesNotContain("item 0.1", "item 0.2");
  }
}
