package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SimulatedRobot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleNodesTest extends NodeBench {
  private static final String PORTS =
      " node_name='camera' current_state='{state}' error='{error}' error_msg='{why}' %s/>";
  private static final String WAIT = "<WaitForLifecycleState" + PORTS;
  private static final String CHANGE = "<ChangeLifecycleState" + PORTS;
  private static final String GET_STATE = "lifecycle_msgs/srv/GetState";
  private static final String CHANGE_STATE = "lifecycle_msgs/srv/ChangeState";
  private static final Map<String, Integer> IDS =
      Map.of("unconfigured", 1, "inactive", 2, "active", 3, "finalized", 4, "activating", 13);
  private static final Map<String, String> GOALS =
      Map.of(
          "configure", "inactive",
          "cleanup", "unconfigured",
          "activate", "active",
          "deactivate", "inactive",
          "shutdown", "finalized");

  /** Each request, as its label and its id. */
  private final List<String> requests = new ArrayList<>();

  private final List<Endpoint> servers = new ArrayList<>();
  private String state = "unconfigured";
  private long answerMillis = 10;
  private long transitionMillis = 100;
  private int questions;

  /** Does a transition, and returns what to answer. */
  private Predicate<String> transition = this::obey;

  private boolean obey(String label) {
    state = GOALS.get(label);
    return true;
  }

  /** It tells its old state during a transition, as if that request were still on its way. */
  private void serve() {
    servers.add(
        robot.serve(
            "/camera/get_state",
            interfaces.service(GET_STATE),
            (request, reply) -> {
              questions++;
              String text = "{current_state: {id: %d, label: %s}}".formatted(IDS.get(state), state);
              Message answer = message(GET_STATE + "_Response", text);
              clock.after(Duration.ofMillis(answerMillis), () -> reply.accept(answer));
            }));
    servers.add(
        robot.serve(
            "/camera/change_state",
            interfaces.service(CHANGE_STATE),
            (request, reply) -> {
              String label = request.getMessage("transition").getString("label");
              requests.add(label + request.getMessage("transition").getInt("id"));
              clock.after(
                  Duration.ofMillis(transitionMillis),
                  () ->
                      reply.accept(
                          message(CHANGE_STATE + "_Response", "" + transition.test(label))));
            }));
  }

  private void assertFails(long millis, String error, String why) {
    assertThat(tickFor(millis)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo(error);
    assertThat(entry("why")).asString().contains(why);
  }

  @ParameterizedTest
  @CsvSource({
    "unconfigured, state='active', active, configure1 activate3",
    "unconfigured, state='INACTIVE', inactive, configure1",
    "active, state='unconfigured' transition='', unconfigured, deactivate4 cleanup2",
    "active, state='finalized', finalized, deactivate4 cleanup2 shutdown5",
    "active, state='active', active, ''",
    "active, transition='shutdown' state='', finalized, shutdown7",
    "inactive, transition='shutdown', finalized, shutdown6",
    "inactive, transition='activate', active, activate3",
    "active, transition='activate', active, ''"
  })
  void aChangeMakesTheTransitionsThatAreNeeded(String from, String ports, String to, String made) {
    state = from;
    serve();
    load(CHANGE.formatted(ports));

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    assertThat(String.join(" ", requests)).isEqualTo(made);
    assertThat(entry("state")).isEqualTo(to).isEqualTo(state);
    assertThat(entry("error")).isEqualTo("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "unconfigured | transition='activate' | /camera is unconfigured, and so cannot activate",
        "active | transition='cleanup' | /camera is active, and so cannot cleanup",
        "finalized | state='active' | /camera is finalized, and will never be active"
      })
  void aTransitionThatDoesNotFitTheStateIsNotSent(String from, String ports, String why) {
    state = from;
    serve();
    load(CHANGE.formatted(ports));

    assertFails(1000, "WRONG_STATE", why);
    assertThat(requests).isEmpty();
  }

  @Test
  void aFailedTransitionIsNotTriedAgainAndTheStateItLeftIsTold() {
    state = "inactive";
    transition = label -> !obey("cleanup");
    serve();
    load(CHANGE.formatted("state='active'"));

    assertFails(1000, "UNSUCCESSFUL", "/camera is unconfigured: its transition activate failed");
    assertThat(requests).containsExactly("activate3");
    assertThat(entry("state")).isEqualTo("unconfigured");
  }

  @Test
  void aTransitionThatTheManagerMadeFirstIsNoFailure() {
    transition = label -> !obey(label);
    serve();
    load(CHANGE.formatted("state='active'"));

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    assertThat(requests).containsExactly("configure1", "activate3");
  }

  @Test
  void aChangeDoesNotFightWithWhatUndoesIt() {
    transition = label -> true;
    serve();
    load(CHANGE.formatted("state='active'"));

    assertFails(1000, "WRONG_STATE", "something else changes it too");
    assertThat(requests).containsExactly("configure1");
  }

  @Test
  void aChangeWaitsForATransitionThatIsUnderWay() {
    state = "activating";
    serve();
    load(CHANGE.formatted("state='inactive' server_timeout='2000'"));

    assertFails(2100, "RESPONSE_TIMEOUT", "did not finish its transition in 2000 ms");
    assertThat(entry("state")).isEqualTo("activating");
    assertThat(tickFor(1000)).isEqualTo(RUNNING);
    assertThat(requests).isEmpty();
    state = "active";
    assertThat(tickFor(500)).isEqualTo(SUCCESS);
    assertThat(requests).containsExactly("deactivate4");
  }

  @Test
  void eachWayToGetNoAnswerToAChangeHasItsReason() {
    load(CHANGE.formatted("state='active' server_timeout='2000'"));
    assertThat(tickFor(4900)).isEqualTo(RUNNING);
    assertFails(200, "SERVER_UNAVAILABLE", "/camera/get_state");

    transitionMillis = 3_600_000;
    serve();
    assertFails(2500, "RESPONSE_TIMEOUT", "/camera did not configure in 2000 ms");
    assertThat(requests).hasSize(1);

    assertThat(tickFor(500)).isEqualTo(RUNNING);
    servers.get(1).close();
    assertFails(500, "SERVER_LOST", "/camera left during its transition configure");
    assertFails(5500, "SERVER_UNAVAILABLE", "/camera/change_state");
  }

  @Test
  void aHaltedChangeAsksForNoFurtherTransition() {
    serve();
    load(CHANGE.formatted("state='active'"));
    tickFor(80);
    tree.halt();
    pass(5000);

    assertThat(requests).containsExactly("configure1");
  }

  @Test
  void aChangeBackWaitsForTheTransitionOfAHaltedNode() {
    state = "inactive";
    transitionMillis = 1000;
    serve();
    load(
        "<Fallback><Timeout msec='300'>%s</Timeout>%s</Fallback>"
            .formatted(CHANGE.formatted("state='active'"), CHANGE.formatted("state='inactive'")));

    assertThat(tickFor(3000)).isEqualTo(SUCCESS);
    pass(3000);
    assertThat(requests).containsExactly("activate3", "deactivate4");
    assertThat(state).isEqualTo("inactive");
  }

  @Test
  void aPausedChangeGoesOnFromWhereTheNodeIs() {
    serve();
    load(CHANGE.formatted("state='active'"));
    tickFor(80);
    var unused = tree.pause();
    assertThat(tickFor(2000)).isEqualTo(RUNNING);
    assertThat(state).isEqualTo("inactive");
    tree.resume();

    assertThat(tickFor(500)).isEqualTo(SUCCESS);
    assertThat(requests).containsExactly("configure1", "activate3");
  }

  @Test
  void aWaitEndsWhenTheStateIsReachedAndChangesNothing() {
    serve();
    load(WAIT.formatted(""));

    assertThat(tickFor(20_000)).isEqualTo(RUNNING);
    assertThat(entry("state")).isEqualTo("unconfigured");
    assertThat(questions).isBetween(100, 200);
    state = "active";
    assertThat(tickFor(200)).isEqualTo(SUCCESS);
    assertThat(requests).isEmpty();
  }

  @Test
  void aWaitTakesNoAnswerFromBeforeItStarted() {
    state = "active";
    answerMillis = 500;
    serve();
    load(WAIT.formatted(""));
    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    tickFor(100);
    tree.halt();
    state = "inactive";

    assertThat(tickFor(3000)).isEqualTo(RUNNING);
  }

  @Test
  void aBusyNodeIsNotFloodedWithQuestions() {
    answerMillis = 3_600_000;
    serve();
    load(WAIT.formatted("timeout='12000'"));

    assertFails(12_100, "RESPONSE_TIMEOUT", "/camera did not tell its state in 12000 ms");
    assertThat(questions).isEqualTo(3);
  }

  @Test
  void eachWayForAWaitToFailHasItsReason() {
    load(WAIT.formatted("timeout='3000' discovery_timeout='1000'"));
    assertFails(1100, "SERVER_UNAVAILABLE", "/camera/get_state");

    serve();
    assertThat(tickFor(2900)).isEqualTo(RUNNING);
    assertFails(200, "WRONG_STATE", "/camera is unconfigured, and not active, after 3000 ms");

    state = "finalized";
    assertFails(100, "WRONG_STATE", "will never be active");

    state = "inactive";
    tickFor(500);
    servers.forEach(Endpoint::close);
    assertThat(tickFor(900)).isEqualTo(RUNNING);
    assertFails(300, "SERVER_LOST", "/camera has left");
  }

  @ParameterizedTest
  @ValueSource(strings = {WAIT, CHANGE})
  void aNodeThatStartsLateIsAwaited(String node) {
    RosContext starting = bench.context(bench.network().join("early"), Duration.ofSeconds(60));
    tree =
        bench.tree(
            node.formatted("state='unconfigured'"),
            bench.options().service(RosContext.class, starting));

    assertThat(tickFor(30_000)).isEqualTo(RUNNING);
    serve();
    assertThat(tickFor(500)).isEqualTo(SUCCESS);
  }

  @ParameterizedTest
  @ValueSource(strings = {WAIT, CHANGE})
  void aBadStateIsRefusedAtLoadOrFailsTheNode(String node) {
    assertRefused(node.formatted("state='activate'"), "inactive, active or finalized", "activate");

    serve();
    load(
        "<Sequence><Script code=\"wanted := 'on'\"/>%s</Sequence>"
            .formatted(node.formatted("state='{wanted}'")));
    assertFails(100, "INVALID_INPUT", "not \"on\"");
    assertThat(questions).isZero();
  }

  @Test
  void badPortsAreRefusedAtLoad() {
    assertRefused(CHANGE.formatted(""), "either state or transition");
    assertRefused(CHANGE.formatted("state='active' transition='activate'"), "either state or");
    assertRefused(CHANGE.formatted("transition='active'"), "deactivate or shutdown", "active");
    assertRefused("<WaitForLifecycleState/>", "node_name");
    assertRefused("<WaitForLifecycleState node_name=' '/>", "node_name");
    assertRefused("<WaitForLifecycleState node_name='my camera'/>", "my camera");
    assertRefused(WAIT.formatted("timeout='-1'"), "timeout");
  }

  @Test
  void theSimulatedRobotTakesGoalsOnlyWhileATreeHasItActive() {
    String change = "<ChangeLifecycleState node_name='sim' error='{error}' state='%s'/>";
    String wait =
        "<RosAction action_name='wait' type='nav2_msgs/action/Wait' goal.time='100ms' error='{error}'/>";
    try (var simulated = SimulatedRobot.start(bench.context(bench.network().join("sim")))) {
      load("<WaitForLifecycleState node_name='sim'/>");
      assertThat(tickFor(1000)).isEqualTo(SUCCESS);
      load("<Sequence>" + change.formatted("unconfigured") + wait + "</Sequence>");
      assertThat(tickFor(10_000)).isEqualTo(FAILURE);
      assertThat(entry("error")).isEqualTo("SERVER_UNAVAILABLE");

      simulated.setFault(Fault.INACTIVE, true);
      load("<Sequence>" + change.formatted("active") + wait + "</Sequence>");
      assertThat(tickFor(1000)).isEqualTo(FAILURE);
      assertThat(entry("error")).isEqualTo("UNSUCCESSFUL");
      assertThat(simulated.goals()).isEmpty();

      simulated.setFault(Fault.INACTIVE, false);
      assertThat(tickFor(2000)).isEqualTo(SUCCESS);
      assertThat(simulated.goals()).hasSize(1);
    }
  }
}
