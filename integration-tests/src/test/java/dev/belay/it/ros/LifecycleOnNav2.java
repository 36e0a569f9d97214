package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The lifecycle nodes on Nav2's servers. */
class LifecycleOnNav2 extends OnNav2 {
  private static final String WAIT = "<Wait wait_duration='0.2' discovery_timeout='3000'/>";

  @Override
  void prepare() {
    // Each test starts what it needs.
  }

  @AfterEach
  void startAfresh() {
    closeRobot();
  }

  private static String change(String ports) {
    return "<ChangeLifecycleState node_name='behavior_server' %s/>".formatted(ports);
  }

  /** With no manager, it stays unconfigured. */
  private ChildProcess startBehaviorServer(String... arguments) {
    return robot
        .host()
        .start(
            "behavior_server",
            SourcedRos.require("lib/nav2_behaviors/behavior_server"),
            "--ros-args",
            List.of(arguments));
  }

  private static List<String> transitionsOf(ChildProcess server) {
    return Pattern.compile(
            "\\[behavior_server]: (Configuring|Activating|Deactivating|Cleaning up|Shutting down)$",
            Pattern.MULTILINE)
        .matcher(server.output())
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void aTreeTakesAServerThatStartsLateThroughItsWholeLife() {
    Belay belay =
        robot.run(Trees.sequence(change("state='active'"), WAIT, change("state='finalized'")));
    belay.process().await("waiting for.*behavior_server/");
    ChildProcess server = startBehaviorServer();

    belay.expectExit(0);

    server.await("Shutting down");
    assertThat(transitionsOf(server))
        .containsExactly(
            "Configuring", "Activating", "Deactivating", "Cleaning up", "Shutting down");
    assertThat(robot.run(change("state='active'")).expectExit(1))
        .contains("WRONG_STATE", "is finalized");
  }

  @Test
  void singleTransitionsAreMadeOnlyWhereTheyFit() {
    ChildProcess server = startBehaviorServer();

    assertThat(robot.run(change("transition='activate'")).expectExit(1))
        .contains("WRONG_STATE", "is unconfigured");
    assertThat(robot.run(Trees.sequence(change("transition='configure'"), WAIT)).expectExit(1))
        .contains("SERVER_UNAVAILABLE", "is inactive");
    robot
        .run(Trees.sequence(change("transition='activate'"), WAIT, change("transition='shutdown'")))
        .expectExit(0);

    server.await("Shutting down");
    assertThat(transitionsOf(server)).containsExactly("Configuring", "Activating", "Shutting down");
  }

  @Test
  void aServerThatCannotBeConfiguredFailsTheChange() {
    ChildProcess server = startBehaviorServer("-p", "simulate_ahead_time:=soon");

    assertThat(robot.run(change("state='active'")).expectExit(1))
        .contains("UNSUCCESSFUL", "is unconfigured: its transition configure failed");
    assertThat(transitionsOf(server)).containsOnlyOnce("Configuring").doesNotContain("Activating");
  }

  /** The planner stays in its activation until it has a transform to the robot. */
  @Test
  void aServerThatDiesInATransitionIsLost() {
    ChildProcess planner =
        robot
            .host()
            .start(
                "planner_server",
                SourcedRos.require("lib/nav2_planner/planner_server"),
                "--ros-args",
                "--params-file",
                BaseProgram.SOURCES.resolve("nav2.yaml"),
                "-p",
                "robot_base_frame:=nowhere");
    Belay belay = robot.run("<ChangeLifecycleState node_name='planner_server' state='active'/>");
    planner.await("Timed out waiting for transform");

    planner.signal("KILL");

    assertThat(belay.expectExit(1)).contains("SERVER_LOST", "left during its transition activate");
  }

  @Test
  void aWaitFollowsWhatTheManagerDoes() {
    String wait = "<WaitForLifecycleState node_name='controller_server' %s/>";
    Belay first = robot.run(wait.formatted(""));
    first.process().await("waiting for.*controller_server/get_state");
    robot.startNav2(Nav2.PATIENT);
    first.expectExit(0);

    robot.nav2().pause();
    assertThat(robot.run(wait.formatted("timeout='8000'")).expectExit(1))
        .contains("WRONG_STATE", "is inactive");
    Belay second = robot.run(wait.formatted(""));
    second.process().await("starts");
    Timed.pause(Duration.ofSeconds(3));
    assertThat(second.hasExited()).as("whether the wait ended while Nav2 was paused").isFalse();
    robot.nav2().resume();
    second.expectExit(0);
  }

  @Test
  void theManagerTakesAllItsServersDownWhenATreeDeactivatesOne() {
    robot.startNav2(Nav2.PATIENT);
    String wait = "<WaitForLifecycleState node_name='controller_server' state='unconfigured'/>";

    robot.run(Trees.sequence(change("state='inactive'"), wait)).expectExit(0);

    assertThat(robot.nav2().lines()).anyMatch(line -> line.contains("behavior_server IS DOWN"));
  }
}
