package dev.belay.ros2.node;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.IDLE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A node as ROS 2's tools and a simulator see it, in virtual time. */
final class RosNodeTest {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);
  private static final MessageLayout CLOCK = INTERFACES.message("rosgraph_msgs/msg/Clock");
  private static final ActionType<Message, Message, Message> FIBONACCI =
      ActionType.dynamic("example_interfaces/action/Fibonacci");
  private static final String WORK =
      "<RosAction action_name='/work' type='example_interfaces/action/Fibonacci' error='{error}'/>";

  @RegisterExtension final RosTestBench bench = new RosTestBench(INTERFACES);

  private final ManualClock time = bench.clock();
  private final Transport tools = bench.network().join("tools");
  private final Publisher simulator = tools.publisher("/clock", CLOCK, Qos.SENSOR_DATA);

  private RosNode start(String line) {
    RosArguments arguments =
        RosArguments.parse(List.of(("--ros-args -r __ns:=/r1 " + line).strip().split(" ", -1)));
    NodeName name = arguments.node("boss");
    NodeParameters defaults = new NodeParameters(ofMillis(10), ofMillis(50), ofSeconds(3), false);
    RosNodes.register(bench.registry(), INTERFACES);
    return RosNode.start(
        bench.network().join(name), INTERFACES, arguments, arguments.parameters(name, defaults));
  }

  private Tree tree(RosNode node, String xml) {
    return bench.tree(xml, node.configure(bench.options()));
  }

  private void publishTime(double seconds) {
    simulator.publish(
        CLOCK
            .defaults()
            .with("clock.sec", (int) seconds)
            .with("clock.nanosec", (long) (seconds % 1 * 1e9)));
  }

  private void setTime(double seconds) {
    time.advance(ofMillis(1));
    publishTime(seconds);
    time.advance(ofMillis(1));
  }

  private Message call(String service, String type, Map<String, ?> request) {
    ServiceLayout layout = INTERFACES.service("rcl_interfaces/srv/" + type);
    List<Message> replies = new ArrayList<>();
    try (ServiceClient client = tools.client("/r1/boss/" + service, layout)) {
      time.advance(ofMillis(1));
      client.call(layout.request().convert(request), (peer, reply) -> replies.add(reply));
      time.advance(ofMillis(1));
    }
    return replies.get(0);
  }

  private static Map<String, ?> integer(String name, long value) {
    return Map.of("name", name, "value", Map.of("type", 2, "integer_value", value));
  }

  private List<Message> listen(String topic, String type, Qos qos) {
    List<Message> heard = new ArrayList<>();
    tools.subscribe(
        topic, INTERFACES.message("rcl_interfaces/msg/" + type), qos, (peer, m) -> heard.add(m));
    time.advance(ofMillis(1));
    return heard;
  }

  @Test
  void parametersCanBeListedReadAndDescribed() {
    start("-p halt_budget:=20 -p use_sim_time:=true");
    Map<String, ?> names = Map.of("names", List.of("halt_budget", "use_sim_time", "other"));

    assertThat(call("list_parameters", "ListParameters", Map.of()).getStrings("result.names"))
        .containsExactly(
            "tick_period",
            "halt_budget",
            "stop_timeout",
            "use_sim_time",
            "startup_timeout",
            "lease",
            "global_frame",
            "robot_base_frame",
            "odom_topic",
            "transform_tolerance",
            "goal_reached_tol");
    assertThat(
            call("list_parameters", "ListParameters", Map.of("prefixes", List.of("halt")))
                .getStrings("result.names"))
        .isEmpty();
    assertThat(call("get_parameter_types", "GetParameterTypes", names).getBytes("types"))
        .containsExactly(2, 1, 0);
    Message values = call("get_parameters", "GetParameters", names);
    assertThat(values.getLong("values[0].integer_value")).isEqualTo(20);
    assertThat(values.getBoolean("values[1].bool_value")).isTrue();
    assertThat(values.getInt("values[2].type")).isZero();
    Message described = call("describe_parameters", "DescribeParameters", names);
    assertThat(described.getLong("descriptors[0].integer_range[0].to_value")).isEqualTo(3_600_000);
    assertThat(described.getBoolean("descriptors[1].read_only")).isTrue();
  }

  @Test
  void eachParameterIsSetOrRefusedWithAReason() {
    RosNode node = start("");
    List<Duration> stopTimeouts = new ArrayList<>();
    node.followParameters(now -> stopTimeouts.add(now.stopTimeout()));
    List<Message> events = listen("/parameter_events", "ParameterEvent", Qos.DEFAULT);
    List<Map<String, ?>> wanted =
        List.of(
            integer("stop_timeout", 500),
            integer("tick_period", 0),
            integer("speed", 1),
            Map.of("name", "use_sim_time", "value", Map.of("type", 1, "bool_value", true)),
            Map.of("name", "halt_budget"));

    List<Message> results =
        call("set_parameters", "SetParameters", Map.of("parameters", wanted))
            .getMessages("results");

    assertThat(results)
        .extracting(r -> r.getBoolean("successful"))
        .containsExactly(true, false, false, false, false);
    assertThat(results.get(1).getString("reason")).contains("tick_period must be");
    assertThat(results.get(3).getString("reason")).contains("only at the start");
    assertThat(stopTimeouts).containsExactly(ofSeconds(3), ofMillis(500));
    assertThat(events).hasSize(1);
    assertThat(events.get(0).getString("node")).isEqualTo("/r1/boss");
    assertThat(events.get(0).getString("changed_parameters[0].name")).isEqualTo("stop_timeout");
  }

  @Test
  void anAtomicSetChangesAllOrNothing() {
    RosNode node = start("");
    NodeParameters before = node.parameters();
    Function<Long, Boolean> set =
        budget ->
            call(
                    "set_parameters_atomically",
                    "SetParametersAtomically",
                    Map.of(
                        "parameters",
                        List.of(integer("tick_period", 5), integer("halt_budget", budget))))
                .getBoolean("result.successful");

    assertThat(set.apply(-1L)).isFalse();
    assertThat(node.parameters()).isEqualTo(before);
    assertThat(set.apply(7L)).isTrue();
    assertThat(node.parameters())
        .isEqualTo(new NodeParameters(ofMillis(5), ofMillis(7), ofSeconds(3), false));
  }

  @Test
  void aRunningTreeTakesANewTickPeriod() {
    RosNode node = start("-p tick_period:=100");
    Tree tree = tree(node, "<Sleep msec='2000'/>");
    List<Duration> ticks = new ArrayList<>();
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            ticks.add(time.elapsed());
          }
        });
    time.after(
        ofMillis(950),
        () ->
            call(
                "set_parameters",
                "SetParameters",
                Map.of("parameters", List.of(integer("tick_period", 500)))));

    assertThat(node.run(tree)).isEqualTo(SUCCESS);

    assertThat(ticks).endsWith(ofMillis(952), ofMillis(1452), ofMillis(1952), ofMillis(2000));
  }

  @Test
  void theLogReachesALateListenerAsText() {
    RosNode node = start("");
    node.log(LogLevel.WARN, "dev.belay.X", "100% {} \0 done");

    List<Message> heard = listen("/rosout", "Log", Qos.LATCHED);
    node.close();
    node.log(LogLevel.ERROR, "dev.belay.X", "too late");
    time.advance(ofMillis(1));

    assertThat(heard).hasSize(1);
    assertThat(heard.get(0).asMap())
        .containsEntry("name", "r1.boss")
        .containsEntry("msg", "100% {} \uFFFD done");
    assertThat(heard.get(0).getInt("level")).isEqualTo(30);
  }

  @Test
  void theLogCanBeTurnedOffOrMoved() {
    start("--disable-rosout-logs").log(LogLevel.INFO, "", "silent");
    start("-r /rosout:=log").log(LogLevel.INFO, "", "moved");

    assertThat(listen("/rosout", "Log", Qos.LATCHED)).isEmpty();
    assertThat(listen("/r1/log", "Log", Qos.LATCHED)).hasSize(1);
  }

  @Test
  void theFirstTickWaitsForTheClock() {
    RosNode node = start("-p use_sim_time:=true");
    var server = bench.server(FIBONACCI, "/work");
    server.script().succeedAfter(ofSeconds(1));
    // Had the Timeout started at zero, the clock's first message would have fired it.
    Tree tree = tree(node, "<Timeout msec='5000'>" + WORK + "</Timeout>");
    time.after(ofSeconds(60), () -> publishTime(1000.25));

    assertThat(node.run(tree)).isEqualTo(SUCCESS);

    assertThat(server.goal(0).startedAt()).isBetween(ofSeconds(60), ofSeconds(61));
    assertThat(node.rosTime().instant()).isEqualTo(Instant.ofEpochMilli(1_000_250));
  }

  @ParameterizedTest
  @ValueSource(strings = {"halt", "close the tree", "close the node"})
  void theWaitForTheClockCanBeEnded(String how) {
    RosNode node = start("-p use_sim_time:=true");
    Tree tree = tree(node, "<AlwaysSuccess/>");
    time.after(
        ofSeconds(30),
        how.equals("halt") ? tree::halt : how.endsWith("tree") ? tree::close : node::close);

    assertThat(node.run(tree)).isEqualTo(IDLE);
    assertThat(time.elapsed()).hasSeconds(30);
  }

  @ParameterizedTest
  @CsvSource({
    "<Sleep msec='5000'/>, SUCCESS",
    "<Delay delay_msec='5000'><AlwaysSuccess/></Delay>, SUCCESS",
    "<Timeout msec='5000'><Sleep msec='9999999'/></Timeout>, FAILURE",
  })
  void timedNodesFollowAClockThatPausesAndJumps(String xml, Status end) {
    Tree tree = tree(start("-p use_sim_time:=true"), xml);

    setTime(0);
    assertThat(bench.tickFor(tree, ofSeconds(20))).as("while paused").isEqualTo(RUNNING);
    setTime(1000);
    assertThat(tree.tick()).as("after the jump").isEqualTo(end);

    assertThat(tree.tick()).isEqualTo(RUNNING);
    setTime(1003);
    assertThat(tree.tick()).isEqualTo(RUNNING);
    setTime(0);
    assertThat(tree.tick()).as("after the jump back").isEqualTo(RUNNING);
    setTime(1.5);
    assertThat(tree.tick()).isEqualTo(RUNNING);
    setTime(2);
    assertThat(tree.tick()).as("once 5 s have passed in all").isEqualTo(end);
  }

  @Test
  void theWaitForAcceptanceIgnoresTheSimulatedClock() {
    Tree tree = tree(start("-p use_sim_time:=true"), WORK);
    bench.server(FIBONACCI, "/work").script().acceptAfter(ofSeconds(6));
    setTime(0);
    assertThat(bench.tickFor(tree, ofSeconds(1))).isEqualTo(RUNNING);

    setTime(1000);
    assertThat(bench.tickFor(tree, ofSeconds(1))).as("after the jump").isEqualTo(RUNNING);

    assertThat(bench.run(tree)).as("while paused").isEqualTo(FAILURE);
    assertThat(tree.blackboard().get("error").orElseThrow()).hasToString("ACCEPT_TIMEOUT");
    assertThat(time.elapsed()).isBetween(ofSeconds(5), ofMillis(5100));
  }

  @Test
  void aHaltIsBoundedWhileTheSimulatedClockStandsStill() {
    Tree tree = tree(start("-p use_sim_time:=true"), WORK);
    var server = bench.server(FIBONACCI, "/work");
    server.script().runForever().stopAfter(ofSeconds(1));
    setTime(1000);
    bench.tickFor(tree, ofSeconds(1));
    Duration began = time.elapsed();

    tree.halt();

    assertThat(time.elapsed().minus(began)).hasMillis(50);
    assertThat(server.goal(0).cancelledAt()).isPresent();
  }
}
