package dev.belay.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.msg.Distro;
import dev.belay.msg.MessageLayout;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.InMemoryTransport;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedGoal;
import dev.belay.sim.kit.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the recipes of docs/guards.md, with a tick period that is too long to help. */
class GuardRecipesTest {
  private static final int EMERGENCY_STOP = 0;
  private static final int BATTERY = 1;

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final ScriptedServer<NavigateToPose.Goal, NavigateToPose.Feedback, NavigateToPose.Result>
      navigator = bench.server(NavigateToPose.TYPE, "navigate_to_pose");
  private final InMemoryTransport driver = bench.network().join("driver");
  private final Topic stop = new Topic("/estop", "std_msgs/Bool", "data", Qos.LATCHED);
  private final Topic battery =
      new Topic("/battery_status", "sensor_msgs/BatteryState", "percentage", Qos.SENSOR_DATA);

  private final class Topic {
    final MessageLayout layout;
    final String field;
    final Publisher publisher;

    Topic(String name, String type, String field, Qos qos) {
      this.layout = bench.ros().interfaces().message(type);
      this.field = field;
      this.publisher = driver.publisher(name, layout, qos);
    }

    void at(long millis, Object value) {
      after(millis, () -> publisher.publish(layout.defaults().with(field, value)));
    }

    void repeatUntil(long millis, Object value) {
      for (long time = 100; time <= millis; time += 100) {
        at(time, value);
      }
    }
  }

  @BeforeEach
  void registerNodes() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
    navigator.script().succeedAfter(Duration.ofSeconds(20));
  }

  private void after(long millis, Runnable event) {
    bench.clock().after(Duration.ofMillis(millis), event);
  }

  private Status run(int recipe) throws IOException {
    Path file = Page.ROOT.resolve("docs/guards.md");
    String xml = Page.of(file, Files.readString(file)).samples().toList().get(recipe).text();
    return bench.run(bench.tree(xml, bench.options().tickPeriod(Duration.ofMillis(370))));
  }

  private void assertCancelledBetween(int recipe, long from, long to) throws IOException {
    assertThat(run(recipe)).isEqualTo(Status.FAILURE);
    assertThat(navigator.goals())
        .extracting(ScriptedGoal::state)
        .containsExactly(GoalState.CANCELED);
    assertThat(navigator.goals().get(0).cancelledAt().orElseThrow().toMillis()).isBetween(from, to);
  }

  @Test
  void theRobotArrivesWhileBothSayThatAllIsWell() throws IOException {
    stop.repeatUntil(50_000, false);
    battery.repeatUntil(50_000, 0.21);

    assertThat(run(EMERGENCY_STOP)).isEqualTo(Status.SUCCESS);
    assertThat(run(BATTERY)).isEqualTo(Status.SUCCESS);
  }

  @ParameterizedTest
  @ValueSource(ints = {EMERGENCY_STOP, BATTERY})
  void noGoalLeavesWithoutAMessage(int recipe) throws IOException {
    assertThat(run(recipe)).isEqualTo(Status.FAILURE);
    assertThat(navigator.goals()).isEmpty();
  }

  @Test
  void noGoalLeavesWhileTheStopIsPressed() throws IOException {
    stop.repeatUntil(2000, true);

    assertThat(run(EMERGENCY_STOP)).isEqualTo(Status.FAILURE);
    assertThat(navigator.goals()).isEmpty();
  }

  @Test
  void theShortestPressCancels() throws IOException {
    stop.repeatUntil(9000, false);
    stop.at(2050, true);
    stop.at(2050, false);

    assertCancelledBetween(EMERGENCY_STOP, 2050, 2050);
  }

  @Test
  void aPublisherThatLeavesCancels() throws IOException {
    stop.repeatUntil(2000, false);
    after(2050, driver::close);

    assertCancelledBetween(EMERGENCY_STOP, 2050, 2050);
  }

  @Test
  void aPublisherThatFallsSilentCancels() throws IOException {
    stop.repeatUntil(2000, false);

    assertCancelledBetween(EMERGENCY_STOP, 3000, 3370);
  }

  @ParameterizedTest
  @ValueSource(floats = {0.2f, Float.NaN})
  void aLowOrUnmeasuredChargeCancels(float charge) throws IOException {
    battery.repeatUntil(2000, 0.9);
    battery.at(2050, charge);

    assertCancelledBetween(BATTERY, 2050, 2050);
  }

  @Test
  void aSilentBatteryCancels() throws IOException {
    battery.repeatUntil(2000, 0.9);

    assertCancelledBetween(BATTERY, 7000, 7370);
  }
}
