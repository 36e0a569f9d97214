package dev.belay.it.nodes;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.nodes.NodeBench;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Belay starts first, and the robot some time later. */
class StartupTest extends NodeBench {
  private static final String CLEAR =
      "service_name='local_costmap/clear_entirely_local_costmap' type='nav2_msgs/srv/ClearEntireCostmap'";

  private final RosContext early = bench.context(bench.network().join("early"), ofSeconds(60));
  private SimulatedRobot started;

  StartupTest() {
    Nav2Nodes.register(registry, interfaces);
  }

  static Stream<String> nodes() {
    return Stream.of(
        "Spin spin_dist='0.1'",
        "CancelSpin",
        "RosService " + CLEAR,
        "RosServiceCondition " + CLEAR,
        "RosReadTopic topic_name='odom' type='nav_msgs/msg/Odometry'",
        "TransformAvailable child='base_link' parent='map'");
  }

  private Status run(String node) {
    tree = bench.tree("<" + node + "/>", bench.options().service(RosContext.class, early));
    return bench.run(tree);
  }

  private void startRobotAfter(long seconds, long activation) {
    clock.after(
        ofSeconds(seconds),
        () -> started = SimulatedRobot.start(bench.context(robot), ofSeconds(activation)));
  }

  @ParameterizedTest
  @MethodSource("nodes")
  void aNodeWaitsForARobotThatStartsLateAndIsInactiveAtFirst(String node) {
    startRobotAfter(30, 10);

    assertThat(run(node)).isEqualTo(Status.SUCCESS);

    boolean needsServer = !node.contains("Topic") && !node.contains("Transform");
    assertThat(clock.elapsed().toSeconds()).isEqualTo(needsServer ? 40 : 30);
  }

  @ParameterizedTest
  @MethodSource("nodes")
  void itFailsWhenStartUpIsOverAndAfterThatWaitsOnlyAsUsual(String node) {
    assertThat(run(node)).isEqualTo(Status.FAILURE);
    assertThat(clock.elapsed().toSeconds()).isEqualTo(60);

    assertThat(run(node)).isEqualTo(Status.FAILURE);
    assertThat(clock.elapsed().toSeconds()).isEqualTo(65);
  }

  @ParameterizedTest
  @MethodSource("nodes")
  void theTreesOwnTimeoutWins(String node) {
    assertThat(run(node + " discovery_timeout='2000'")).isEqualTo(Status.FAILURE);

    assertThat(clock.elapsed().toSeconds()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Spin spin_dist='0.1'", "RosService " + CLEAR})
  void aServerThatWasSeenAndIsInactiveNowGetsNoGraceAndNoRequest(String node) {
    startRobotAfter(0, 0);
    run(node);
    started.setFault(Fault.INACTIVE, true);
    pass(10);

    assertThat(run(node + " error='{error}' error_msg='{why}'")).isEqualTo(Status.FAILURE);

    assertThat(clock.elapsed().toSeconds()).isEqualTo(5);
    assertThat(entry("error")).isEqualTo("SERVER_UNAVAILABLE");
    assertThat(entry("why")).asString().contains("its node /robot is inactive");
  }

  @Test
  void anInactiveNodeCanStillBeManaged() {
    startRobotAfter(0, 100);

    assertThat(
            run(
                "RosService service_name='/robot/get_state' type='lifecycle_msgs/srv/GetState' response.current_state.label='{state}'"))
        .isEqualTo(Status.SUCCESS);

    assertThat(entry("state")).isEqualTo("inactive");
  }

  @Test
  void aPublisherWaitsOnlyForSubscribersThatItNeeds() {
    String publish = "RosPublish topic_name='lamp' type='std_msgs/msg/Bool' message='true'";
    assertThat(run(publish)).isEqualTo(Status.SUCCESS);
    assertThat(clock.elapsed().toSeconds()).isEqualTo(2);

    clock.after(
        ofSeconds(28),
        () ->
            robot.subscribe(
                "/lamp", interfaces.message("std_msgs/msg/Bool"), Qos.DEFAULT, (peer, lamp) -> {}));
    assertThat(run(publish + " min_subscribers='1'")).isEqualTo(Status.SUCCESS);
  }
}
