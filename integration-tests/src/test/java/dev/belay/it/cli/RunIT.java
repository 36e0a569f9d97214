package dev.belay.it.cli;

import static dev.belay.it.support.Installed.ENDLESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Qos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code belay run}, with {@code belay sim} in another process. */
class RunIT {
  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  private Path tree(String root) throws IOException {
    return Installed.tree(folder.resolve("Mission.xml"), root);
  }

  /**
   * With no options, in a network of its own, since {@code run} then multicasts as any node does.
   */
  @Test
  void aParallelThatEndsEarlyCancelsBothGoalsOnTheRobot() throws IOException {
    Path tree =
        tree(
            """
            <Parallel success_count='1'>
              <NavigateToPose name='drive' goal='{shelf}' discovery_timeout='50000'/>
              <FollowJointTrajectory name='reach' joints='shoulder;elbow;wrist' positions='1;0;0' duration='60'
                                     discovery_timeout='50000'/>
              <Inverter><KeepRunningUntilFailure><Inverter>
                <GoalReached goal='3;0;0' tolerance='2.7'/>
              </Inverter></KeepRunningUntilFailure></Inverter>
            </Parallel>""");
    try (NetworkNamespace host = NetworkNamespace.create()) {
      ChildProcess robot = host.start(Installed.words(Installed.LAUNCHER, "sim"), Map.of());
      robot.await("is ready as /belay_sim, with the layouts of jazzy");
      ChildProcess run =
          host.start(
              Installed.words(Installed.LAUNCHER, "run", tree, "--set", "shelf=3;0;0"),
              Map.of("ROS_DISTRO", "jazzy"));

      assertThat(run.expectExit(0))
          .containsPattern("drive: cancel sent [0-9.]+ ms after the halt")
          .containsPattern("reach: CANCELED, stop confirmed [0-9.]+ ms after the halt")
          .contains("Mission ended with SUCCESS");
      robot.await("navigate_to_pose: CANCELED");
      robot.await("follow_joint_trajectory: CANCELED");
    }
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143"})
  void aSignalCancelsTheGoalEvenIfTheParentIgnoredIt(String signal, int status) throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess run =
        installed.start(
            Map.of(),
            "sh",
            "-c",
            "trap '' INT TERM; exec \"$@\"",
            "sh",
            Installed.LAUNCHER,
            installed.joining("run", tree(ENDLESS), "--stop-timeout", 30_000));
    robot.await("spin: accepted");
    ProcessHandle guardian = run.handle().children().findAny().orElseThrow();

    run.signal(signal);

    assertThat(run.expectExit(status))
        .contains("turn: CANCELED, stop confirmed")
        .doesNotContain("guardian");
    robot.await("spin: CANCELED");
    assertThat(guardian.isAlive()).isFalse();
  }

  @Test
  void aGoalInDoubtComesAheadOfTheSignalsStatus() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess run =
        installed.belay(installed.joining("run", tree(ENDLESS), "--stop-timeout", 200));
    robot.await("spin: accepted");
    robot.signal("STOP");

    run.signal("TERM");
    wakeRobotAfterExit(robot, run);

    assertThat(run.expectExit(3))
        .containsPattern("belay: goal \\w+ of turn on /spin may still be running: UNCONFIRMED");
  }

  @Test
  void aGoalInDoubtComesAheadOfSuccess() throws IOException {
    ChildProcess robot = installed.robot();
    Path tree =
        tree(
            "<ForceSuccess>"
                + ENDLESS.replace("/>", " feedback_timeout='2000'/>")
                + "</ForceSuccess>");
    ChildProcess run =
        installed.belay(installed.joining("run", tree, "--ros-args", "-p", "stop_timeout:=200"));
    robot.await("spin: accepted");
    run.await("goal sent");

    robot.signal("STOP");

    wakeRobotAfterExit(robot, run);
    assertThat(run.expectExit(3)).contains("Mission ended with SUCCESS", "may still be running");
  }

  /** The guardian stays for a stalled robot, and keeps the command's output open meanwhile. */
  private static void wakeRobotAfterExit(ChildProcess robot, ChildProcess run) {
    run.awaitDeath();
    robot.signal("CONT");
    robot.await("spin: CANCELED");
  }

  @Test
  void aMissingServerIsAFailure() throws IOException {
    String output =
        installed
            .belay(installed.joining("run", tree("<Spin discovery_timeout='100'/>")))
            .expectExit(1);
    assertThat(output)
        .contains("SERVER_UNAVAILABLE", "/spin", "Mission ended with FAILURE")
        .doesNotContain("\tat ");
  }

  @Test
  void anErrorInATickNamesItsLine() throws IOException {
    Path tree = tree("<Script code='a := missing + 1'/>");
    assertThat(installed.belay("run", "--sim", "--quiet", tree).expectExit(1))
        .contains("belay: " + tree + ":3:", "missing")
        .doesNotContain("\tat ");
  }

  @Test
  void aMissingFileIsBadInput() {
    assertThat(installed.belay(installed.joining("run", "gone.xml")).expectExit(2))
        .startsWith("gone.xml")
        .hasLineCount(1);
  }

  @Test
  void aTreeThatWouldGoWrongLaterSendsNoGoal() throws IOException {
    Path tree =
        tree(
            "<Sequence><Spin/>\n<Parallel success_count='2'><AlwaysSuccess/></Parallel></Sequence>");
    assertThat(installed.belay("run", "--sim", tree).expectExit(2))
        .startsWith(tree + ":4: error:")
        .hasLineCount(1);
  }

  @Test
  void aMissingNativeLibraryIsNamed() {
    Map<String, String> environment =
        Map.of("BELAY_JAVA_OPTS", "-Dbelay.fastdds.library=/gone/libbelay_fastdds.so");
    assertThat(installed.start(environment, Installed.LAUNCHER, "demo", "-q").expectExit(2))
        .contains("native library", "/gone/libbelay_fastdds.so")
        .hasLineCount(1);
  }

  @Test
  void rosArgumentsReachBothNodes() throws IOException {
    ChildProcess robot =
        installed.robot(
            "--ros-args", "-r", "__ns:=/r1", "-r", "spin:=pirouette", "-p", "use_sim_time:=true");
    Path parameters =
        Files.writeString(
            folder.resolve("p.yaml"), "/r1/pilot:\n  ros__parameters:\n    use_sim_time: true\n");
    var log = new LinkedBlockingQueue<String>();
    try (RosContext listener = installed.join("listener").build()) {
      listener
          .transport()
          .subscribe(
              "/rosout",
              listener.interfaces().message("rcl_interfaces/msg/Log"),
              new Qos(true, true, 1000),
              (peer, line) -> log.add(line.getString("name") + " " + line.getString("msg")));
      robot.signal("STOP");
      ChildProcess run =
          installed.belay(
              installed.joining(
                  "run", tree("<Sequence><Sleep msec='100'/>" + ENDLESS + "</Sequence>")),
              List.of(
                  "--ros-args", "-r", "__node:=pilot", "-r", "__ns:=/r1", "-r", "spin:=pirouette"),
              List.of("--params-file", parameters));
      // The tree's time stands still with the robot's.
      run.await("use_sim_time is set, and nothing has come on /clock");
      assertThat(run.output()).doesNotContain("goal sent");
      robot.signal("CONT");

      robot.await("spin: accepted");
      Await.until(
          "/rosout tells of the goal",
          () ->
              log.stream()
                  .anyMatch(line -> line.matches("r1.pilot .* turn: goal sent to /r1/pirouette")));
    }
  }
}
