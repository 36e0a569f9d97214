package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Reach;
import dev.belay.sim.robot.SeenGoal;
import dev.belay.sim.robot.SimulatedRobot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A MoveIt move, which no cancel stops, stops also after {@code kill -9}. */
class MoveItStopProcessTest {
  /** It would take over ten minutes. */
  private static final String MOVE =
      "<MoveToJoints group='arm' joints='shoulder;elbow;wrist' positions='3;0;0' velocity_scaling='0.0009'/>";

  private final String key = Reach.Isolated.fresh().key();
  private final RosContext ros = RealNodes.context("robot", key).withoutGuardian().build();
  private final SimulatedRobot robot = SimulatedRobot.start(ros);

  @RegisterExtension final Installed processes = new Installed();
  @TempDir Path folder;

  @AfterEach
  void closeRobot() {
    ros.close();
  }

  private ChildProcess belay(Object... arguments) {
    Map<String, String> environment = new HashMap<>(RealNodes.environment());
    environment.put("ROS_HOME", folder.toString());
    return processes.start(environment, RealNodes.belay(key, arguments));
  }

  private ChildProcess run(String tree, String... options) throws IOException {
    return belay("run", Installed.tree(folder.resolve("Main.xml"), tree), List.of(options));
  }

  private void killAMove(String... options) throws IOException {
    ChildProcess mission = run(MOVE, options);
    mission.await("goal sent to /execute_trajectory");
    Await.until("the arm moves", () -> !robot.innerGoals().isEmpty());
    mission.signal("KILL");
    mission.awaitExit();
  }

  private void assertTheArmStops() {
    Await.until("the goals have ended", () -> robot.liveGoals().isEmpty());
    assertThat(robot.goals()).singleElement().returns("it was told to stop", SeenGoal::reason);
    assertThat(robot.innerGoals()).singleElement().returns(GoalState.CANCELED, SeenGoal::state);
  }

  @Test
  void byTheGuardian() throws IOException {
    killAMove();

    assertTheArmStops();
  }

  @Test
  void byTheGuard() throws IOException {
    belay("guard").await("^Guarding");

    killAMove("--no-guardian", "--require-guard", "--lease=1000");

    assertTheArmStops();
  }

  @Test
  void byTheNextStart() throws IOException {
    killAMove("--no-guardian");
    assertThat(robot.liveGoals()).hasSize(2);

    run("<WaitForGoalsToStop/>", "--no-guardian").expectExit(0);

    assertTheArmStops();
  }
}
