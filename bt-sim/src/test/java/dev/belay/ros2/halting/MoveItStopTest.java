package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RecordingSubscriber;
import dev.belay.sim.kit.ScriptedServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MoveIt may miss any one stop, so whoever cancels its goal repeats that until the goal ends. */
class MoveItStopTest extends SupervisionBench {
  private static final String EXECUTE =
      "<RosAction type='moveit_msgs/action/ExecuteTrajectory' action_name='left/execute_trajectory'/>";

  private final ScriptedServer<Message, Message, Message> moveIt =
      bench.server(ActionType.dynamic("moveit_msgs/ExecuteTrajectory"), "left/execute_trajectory");
  private final RecordingSubscriber<Message> stops =
      bench.subscriber(MessageType.dynamic("std_msgs/String"), "left/trajectory_execution_event");

  MoveItStopTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }

  private int stopsInASecond() {
    int before = stops.messages().size();
    clock.advance(ofSeconds(1));
    return stops.messages().size() - before;
  }

  @ParameterizedTest
  @ValueSource(strings = {"halt", "lapse", "guard", "next start"})
  void itIsRepeatedBy(String canceller) {
    moveIt.script().stopAfter(ofSeconds(5));
    if (canceller.equals("guard")) {
      startGuard();
    }
    Run run = start();
    Tree tree = running(tree(run, EXECUTE));
    assertThat(stops.messages()).isEmpty();

    switch (canceller) {
      case "halt" -> tree.halt();
      case "guard" -> kill(run);
      case "next start" -> {
        kill(run);
        start();
      }
      default -> {}
    }
    clock.advance(ofMillis(3_500));

    assertThat(stopsInASecond()).isEqualTo(20);
    clock.advance(ofSeconds(3));
    assertThat(moveIt.goal(0).isRunning()).isFalse();
    assertThat(stopsInASecond()).isZero();
    assertThat(stops.messages()).allMatch(stop -> stop.getString("data").equals("stop"));
  }

  /** The real one reads no request while it executes. */
  @Test
  void itIsRepeatedForAServerThatIsSilentButNotForOneThatIsGone() {
    Tree tree = running(tree(start(), EXECUTE));
    moveIt.freeze();

    tree.halt();
    assertThat(stopsInASecond()).isEqualTo(20);

    moveIt.kill();
    clock.advance(ofSeconds(30));
    assertThat(stopsInASecond()).isZero();
  }
}
