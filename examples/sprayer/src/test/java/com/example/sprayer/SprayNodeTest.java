package com.example.sprayer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.example.sprayer_msgs.Spray;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.robot.SeenGoal;
import dev.belay.sim.robot.SimulatedRobot;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the tree against the simulated robot and a scripted sprayer, in virtual time. */
class SprayNodeTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final SimulatedRobot robot =
      SimulatedRobot.start(bench.context(bench.network().join("robot")));
  private final ScriptedServer<Spray.Goal, Spray.Feedback, Spray.Result> sprayer =
      bench.server(Spray.TYPE, "spray");

  @BeforeEach
  void registerNodes() {
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces())
        .loadPlugins(getClass().getClassLoader());
  }

  private Tree sprayRow() {
    return bench.tree(Path.of("spray_row.xml"), bench.options());
  }

  @Test
  void stopsSprayingAtTheEndOfTheRow() {
    sprayer.script().runForever();

    assertThat(bench.run(sprayRow())).isEqualTo(Status.SUCCESS);

    assertThat(robot.state().pose().x()).isCloseTo(2, within(0.05));
    assertThat(sprayer.goal(0).goal().litres()).isEqualTo(5);
    assertThat(sprayer.goal(0).cancelledAt()).isPresent();
  }

  @Test
  void stopsSprayerAndRobotWhenTheTankIsLow() {
    sprayer.script().runForever().feedbackEvery(Duration.ofSeconds(1), new Spray.Feedback(0.08));
    Tree tree = sprayRow();

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    bench.ros().awaitStops();
    assertThat(tree.blackboard().get("why")).contains("the tank is down to its reserve");
    assertThat(sprayer.goal(0).state()).isEqualTo(GoalState.CANCELED);
    assertThat(robot.goals()).extracting(SeenGoal::state).containsExactly(GoalState.CANCELED);
  }

  @Test
  void reportsWhatWasUsed() {
    sprayer.script().succeedAfter(Duration.ofSeconds(3), new Spray.Result(1.9));
    Tree tree = bench.tree("<Spray litres='2' litres_used='{used}'/>");

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(tree.blackboard().get("used")).contains(1.9);
  }
}
