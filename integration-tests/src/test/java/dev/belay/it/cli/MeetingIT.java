package dev.belay.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The command beside a robot that is another process. */
class MeetingIT {
  @RegisterExtension final Installed installed = new Installed();

  @TempDir Path folder;

  private Path tree(String root) throws IOException {
    return Installed.tree(folder.resolve("Main.xml"), root);
  }

  private List<String> withoutDistro(String command, Object... arguments) {
    List<String> words = new ArrayList<>(installed.joining(command, arguments));
    words.removeAll(List.of("--distro", "jazzy"));
    return words;
  }

  @Test
  void aMissionThatStartsFirstSaysWhatItAwaitsAndWhyItFails() throws IOException {
    Path tree = tree("<Sequence><FollowWaypoints goals='50;0;0'/></Sequence>");
    ChildProcess mission = installed.belay(installed.joining("run", tree));
    mission.await("waiting for the action /follow_waypoints");

    ChildProcess robot = installed.robot();

    assertThat(mission.expectExit(1))
        .contains("failed with ABORTED: the goal succeeded, but with the waypoints [0] missed");
    assertThat(robot.output()).doesNotContain("rejected");
  }

  @Test
  void theGraphProvesTheDistributionAndTheWrongOneMovesNothing() throws IOException {
    Path tree = tree("<Spin spin_dist='0.1'/>");
    assertThat(installed.belay(withoutDistro("run", tree, "--startup-timeout", 200)).expectExit(2))
        .contains("give --distro");
    ChildProcess robot = installed.robot();

    assertThat(installed.belay(withoutDistro("run", tree, "--distro=humble")).expectExit(1))
        .contains("TYPE_MISMATCH", "--distro jazzy");
    assertThat(robot.output()).doesNotContain("accepted");

    assertThat(installed.belay(withoutDistro("run", tree)).expectExit(0)).contains("prove jazzy");
  }

  @Test
  void aSecondRobotRefusesToStart() {
    installed.robot();

    assertThat(installed.belay(installed.joining("sim")).expectExit(2))
        .contains("a robot is already on this graph", "/navigate_to_pose", "/tf");
  }

  @Test
  void aRobotThatIsFoundLateEndsTheSimulatedOne() {
    ChildProcess slow = installed.robot();
    slow.signal("STOP");
    ChildProcess second = installed.robot();

    slow.signal("CONT");

    Await.until("one has ended", () -> !slow.handle().isAlive() || !second.handle().isAlive());
    assertThat((slow.handle().isAlive() ? second : slow).expectExit(2))
        .contains("a robot is already on this graph", "/navigate_to_pose");
  }

  @Test
  void theLiveCheckShowsEachNeedAndSendsNothing() throws IOException {
    ChildProcess robot = installed.robot();
    String sound =
        """
        <IsBatteryLow/><ControllerSelector/><GoalReached goal='1;0;0'/><Spin action_name='{turn}'/>
        <NavigateToPose goal='1;0;0'/>
        <ClearEntireCostmap service_name='local_costmap/clear_entirely_local_costmap'/>
        """;
    String faulty =
        """
        <AssistedTeleop/><TransformAvailable child='hull' parent='map'/>
        <RosAction action_name='gripper_cmd' type='control_msgs/action/ParallelGripperCommand'/>
        """;

    assertThat(
            installed
                .belay(
                    installed.joining(
                        "check", tree("<Sequence>" + sound + "</Sequence>"), "--live"))
                .expectExit(0))
        .contains(
            "ok   action  /navigate_to_pose: found, active, type fits",
            "ok   action  {turn}: known only when the tree runs",
            "ok   frame   base_link in map: found, active, type fits",
            "ok   service /local_costmap/clear_entirely_local_costmap: found, active, type fits",
            "ok   topic   /battery_status: found, active, type fits",
            "ok   topic   /controller_selector: not found; the tree can do without");
    assertThat(
            installed
                .belay(
                    installed.joining(
                        "check", tree("<Sequence>" + faulty + "</Sequence>"), "--live"))
                .expectExit(1))
        .contains(
            "FAIL action  /assisted_teleop: not found",
            "FAIL action  /gripper_cmd: found, type does not fit",
            "FAIL frame   hull in map: not found");
    assertThat(robot.output()).doesNotContain("accepted", "called");
  }
}
