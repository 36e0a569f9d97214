package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.InMemoryTransport;
import dev.belay.sim.kit.Service;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever cancels a goal publishes its stop messages. */
class StopMessagesTest extends SupervisionBench {
  private static final String JOG =
      """
      <RosAction type="example_interfaces/action/Fibonacci" action_name="nav" error="{why}"
          stop_topic="jog" stop_type="geometry_msgs/msg/TwistStamped" stop_message.header.frame_id="tool"/>""";

  private final List<String> heard = new ArrayList<>();
  private final InMemoryTransport servo = bench.network().join("servo");

  StopMessagesTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }

  private void listen(String type) {
    servo.subscribe(
        "/jog",
        bench.ros().interfaces().message("geometry_msgs/msg/" + type),
        Qos.DEFAULT,
        (peer, message) -> heard.add(message.getString("header.frame_id")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"halt", "lapse", "guard", "next start"})
  void itIsPublishedOnceBy(String canceller) {
    listen("TwistStamped");
    if (canceller.equals("guard")) {
      startGuard();
    }
    Run run = start();
    Tree tree = running(tree(run, JOG));
    assertThat(heard).isEmpty();

    switch (canceller) {
      case "halt" -> tree.halt();
      case "guard" -> kill(run);
      case "next start" -> {
        kill(run);
        start();
      }
      default -> {}
    }
    clock.advance(ofSeconds(5));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(heard).containsExactly("tool");
  }

  @Test
  void aGoalThatEndsByItselfPublishesNone() {
    listen("TwistStamped");
    nav.script().succeedAfter(ofMillis(50));

    assertThat(bench.run(bench.tree(JOG))).isEqualTo(Status.SUCCESS);

    clock.advance(ofSeconds(5));
    assertThat(heard).isEmpty();
  }

  @Test
  void theGuardPublishesNoneForAGoalThatTheNextStartHasStopped() {
    listen("TwistStamped");
    startGuard();
    Run run = start();
    running(tree(run, JOG));
    kill(run);

    start();
    clock.advance(ofSeconds(10));

    assertThat(heard).containsExactly("tool");
  }

  @Test
  void theGuardPublishesItAlsoIfTheServerIsSilent() {
    listen("TwistStamped");
    startGuard();
    Run run = start();
    running(tree(run, JOG));
    nav.freeze();

    kill(run);
    clock.advance(ofMillis(2_300));

    assertThat(heard).containsExactly("tool");
    nav.thaw();
  }

  @Test
  void itIsPublishedAgainForAGoalThatStartsAfterItsCancel() {
    listen("TwistStamped");
    nav.script().acceptAfter(ofSeconds(1));

    running(JOG).halt();
    clock.advance(ofSeconds(2));

    assertThat(heard).containsExactly("tool", "tool");
  }

  @Test
  void aGoalWaitsForDiscoveryOfTheSubscriberButNotForEver() {
    Tree tree = running(JOG);
    assertThat(nav.goals()).isEmpty();

    bench.tickFor(tree, ofSeconds(2));

    assertThat(nav.goals()).hasSize(1);
    tree.halt();
  }

  @Test
  void theNextStartKeepsItForASubscriberThatItHasNotFoundYet() {
    Run run = start();
    bench.tickFor(tree(run, JOG), ofSeconds(3));
    kill(run);
    Tree next = running(tree(start(), "<Arm/>"));
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(arm.goals()).isEmpty();

    listen("TwistStamped");
    running(next).halt();

    assertThat(heard).containsExactly("tool");
    assertThat(arm.goals()).hasSize(1);
  }

  @Test
  void aGoalWhoseStopMessageCouldNotBeHeardIsNotSent() {
    listen("PoseStamped");
    Tree tree = bench.tree(JOG);

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("TYPE_MISMATCH");
    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
  }

  @Test
  void halfOfAStopMessageIsRefusedAtLoad() {
    assertThatThrownBy(() -> bench.tree(JOG.replace("stop_topic=\"jog\"", "")))
        .hasMessageContaining("needs stop_topic and stop_type");
  }
}
