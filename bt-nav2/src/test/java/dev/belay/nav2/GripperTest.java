package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.control_msgs.ParallelGripperCommand;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ScriptedService;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** GripperCommand, on both kinds of server. */
class GripperTest {
  private static final String HAND =
      "<GripperCommand action_name='hand/gripper_cmd' position='0.02' error='{error}' error_msg='{why}' %s/>";

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  GripperTest() {
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
  }

  private <G, F, R> ScriptedServer<G, F, R> hand(ActionType<G, F, R> type) {
    ScriptedServer<G, F, R> server = bench.server(type, "hand/gripper_cmd");
    server.script().succeedAfter(ofMillis(100));
    return server;
  }

  private ScriptedService<Message, Message> parameters(String... names) {
    var type = ServiceType.dynamic("rcl_interfaces/srv/ListParameters");
    Message blank = bench.ros().interfaces().service(type.name()).response().defaults();
    return bench
        .service(type, "hand/list_parameters")
        .respond(blank.with("result.names", List.of(names)));
  }

  private void assertFails(String ports, String error, String words) {
    Tree tree = bench.tree(HAND.formatted(ports));
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("error")).contains(error);
    assertThat(tree.blackboard().get("why", String.class).orElseThrow()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"HUMBLE, false", "JAZZY, false", "KILTED, true", "LYRICAL, true"})
  void itReportsWhereItEnded(Distro distro, boolean parallel) {
    try (Rig rig = new Rig(distro)) {
      Tree tree =
          rig.bench.tree(
              "<GripperCommand position='-1' reached_position='{gap}' stalled='{stalled}' reached_goal='{there}'/>");

      assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

      assertThat(tree.blackboard().snapshot())
          .isEqualTo(Map.of("gap", 0.0, "stalled", true, "there", false));
      assertThat(rig.robot.goals().get(0).goal())
          .isInstanceOf(parallel ? ParallelGripperCommand.Goal.class : GripperCommand.Goal.class);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HUMBLE", "LYRICAL"})
  void whenHaltedItGoesToItsHaltPositionEvenAtShutdown(Distro distro) {
    try (Rig rig = new Rig(distro)) {
      Tree tree = rig.bench.tree("<GripperCommand position='0' halt_position='0.07'/>");
      rig.tickFor(tree, 0.5);
      assertThat(rig.robot.state().gripper()).isLessThan(0.04);

      assertThat(rig.bench.ros().shutDown()).isEmpty();

      assertThat(rig.robot.state().gripper()).isEqualTo(0.07);
      assertThat(rig.states("gripper_cmd"))
          .containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
    }
  }

  @Test
  void itTakesTheTypeOfAServerThatStartsLate() {
    Tree tree = bench.tree(HAND.formatted("max_effort='20' joint='finger'"));
    assertThat(bench.tickFor(tree, ofSeconds(2))).isEqualTo(Status.RUNNING);
    var hand = hand(ParallelGripperCommand.TYPE);

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(hand.goal(0).goal().command())
        .returns(List.of("finger"), JointState::name)
        .returns(List.of(0.02), JointState::position)
        .returns(List.of(20.0), JointState::effort);
  }

  @Test
  void aParallelGripperKeepsItsOwnEffortIfNoneIsGiven() {
    var hand = hand(ParallelGripperCommand.TYPE);

    assertThat(bench.run(bench.tree(HAND.formatted("")))).isEqualTo(Status.SUCCESS);
    assertFails("max_effort='-1'", "INVALID_GOAL", "max_effort must be 0 or above");

    assertThat(hand.goals())
        .singleElement()
        .satisfies(sent -> assertThat(sent.goal().command().effort()).isEmpty());
  }

  @Test
  void anEffortControllerGetsNoGoalWithoutForce() {
    var hand = hand(GripperCommand.TYPE);
    parameters("joint", "max_effort", "gains.finger.p");

    assertFails("", "INVALID_GOAL", "effort-controlled");
    assertFails("max_effort='0.0'", "INVALID_GOAL", "give max_effort");
    assertThat(hand.goals()).isEmpty();

    assertThat(bench.run(bench.tree(HAND.formatted("max_effort='20'")))).isEqualTo(Status.SUCCESS);
    assertThat(hand.goal(0).goal().command().maxEffort()).isEqualTo(20);
  }

  @Test
  void aPositionControllerNeedsNoEffort() {
    hand(GripperCommand.TYPE);
    var parameters = parameters("joint", "max_effort");

    assertThat(bench.run(bench.tree(HAND.formatted("")))).isEqualTo(Status.SUCCESS);
    assertThat(parameters.requests()).hasSize(1);
  }

  @Test
  void aControllerThatDoesNotSayWhichItIsGetsNoGoal() {
    var hand = hand(GripperCommand.TYPE);
    parameters().dropReplies(1);

    assertFails("", "RESPONSE_TIMEOUT", "moves without max_effort");
    assertThat(hand.goals()).isEmpty();
  }

  @Test
  void noServerOrOneOfAThirdTypeIsNamed() {
    assertFails(
        "", "SERVER_UNAVAILABLE", "/hand/gripper_cmd: no action server was found in 5000 ms");
    hand(Spin.TYPE);
    assertFails("", "TYPE_MISMATCH", "nav2_msgs/action/Spin");
  }

  @Test
  void aLiveCheckFindsEitherType() {
    Needs needs = new Needs();
    bench.tree(HAND.formatted(""), bench.options().service(Needs.class, needs));
    Need need = needs.list().get(0);
    assertThat(need.look().get()).isEqualTo(new Need.Finding.Missing());

    hand(ParallelGripperCommand.TYPE);
    var unused = need.look().get();
    bench.clock().advance(ofMillis(100));

    assertThat(need.look().get()).isEqualTo(new Need.Finding.Ready());
  }

  @Test
  void aCleanupThatFailsWhileItLooksForItsServerStillKeepsItsGoalBack() {
    Tree tree =
        bench.tree(
            """
            <Fallback>
              <Timeout msec='100'>
                <TryFinally><Sleep msec='1000'/><ForceFailure><Sleep msec='100'/></ForceFailure></TryFinally>
              </Timeout>
              %s
            </Fallback>"""
                .formatted(HAND.formatted("")));
    bench.tickFor(tree, ofSeconds(1));
    var hand = hand(GripperCommand.TYPE);

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("PREVIOUS_GOAL_ACTIVE");
    assertThat(hand.goals()).isEmpty();
  }
}
