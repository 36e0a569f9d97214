package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Message;
import dev.belay.ros2.transport.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceNodesTest extends NodeBench {
  private static final String SET_BOOL = "std_srvs/srv/SetBool";
  private static final String PORTS =
      " service_name='set' type='std_srvs/SetBool' error='{error}' error_msg='{why}' %s/>";
  private static final String CALL = "<RosService" + PORTS;
  private static final String ASK = "<RosServiceCondition" + PORTS;

  private final List<Message> requests = new ArrayList<>();
  private String response = "{success: true, message: fine}";
  private long delay = 30;
  private boolean silent;

  private Endpoint serve() {
    return robot.serve(
        "/set",
        interfaces.service(SET_BOOL),
        (request, reply) -> {
          requests.add(request);
          Message answer = message(SET_BOOL + "_Response", response);
          if (!silent) {
            clock.after(Duration.ofMillis(delay), () -> reply.accept(answer));
          }
        });
  }

  @Test
  void aCallWaitsForItsServerWithoutBlockingAndIsSentOnce() {
    load(CALL.formatted("request.data='true' response.message='{text}'"));

    assertThat(tree.tick()).isEqualTo(RUNNING);
    assertThat(clock.elapsed()).isZero();
    assertThat(tickFor(1000)).isEqualTo(RUNNING);
    serve();
    assertThat(tickFor(500)).isEqualTo(SUCCESS);
    assertThat(requests).containsExactly(message(SET_BOOL + "_Request", "true"));
    assertThat(entry("text")).isEqualTo("fine");
    assertThat(entry("error")).isEqualTo("");
  }

  @Test
  void aResponseThatReportsFailureFailsTheNodeUnlessToldOtherwise() {
    serve();
    response = "{success: false, message: jammed}";
    load(
        "<Fallback>"
            + CALL.formatted("success_field='' request='' response=''")
            + "<RosService service_name='set' type='std_srvs/SetBool' success_field='none'/></Fallback>");

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    assertThat(requests).hasSize(2);
    assertThat(entry("error")).isEqualTo("UNSUCCESSFUL");
    assertThat(entry("why")).isEqualTo("jammed");
  }

  @Test
  void eachWayToGetNoResponseHasItsReason() {
    load(CALL.formatted(""));
    assertThat(tickFor(4900)).isEqualTo(RUNNING);
    assertThat(tickFor(200)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("SERVER_UNAVAILABLE");

    silent = true;
    Endpoint server = serve();
    assertThat(tickFor(6000)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("RESPONSE_TIMEOUT");
    assertThat(requests).hasSize(1);

    assertThat(tickFor(100)).isEqualTo(RUNNING);
    server.close();
    assertThat(tickFor(500)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("SERVER_LOST");
  }

  @Test
  void theResponseToAHaltedCallIsNotTakenForTheNext() {
    serve();
    delay = 500;
    load(CALL.formatted("response.message='{text}'"));
    tickFor(300);
    tree.halt();
    response = "{success: true, message: second}";

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    assertThat(entry("text")).isEqualTo("second");
  }

  @Test
  void aCallHaltedBeforeItsServerAppearsIsNeverSent() {
    load(CALL.formatted(""));
    tree.tick();
    tree.halt();
    serve();
    pass(1000);

    assertThat(requests).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {CALL, ASK})
  void aRequestThatDoesNotFitIsNotSent(String node) {
    serve();
    load(node.formatted("request.data='{on}'"));
    tree.blackboard().set("on", "maybe");
    pass(100);

    assertThat(tree.tick()).isEqualTo(FAILURE);
    pass(1000);
    assertThat(entry("error")).isEqualTo("INVALID_INPUT");
    assertThat(requests).isEmpty();
  }

  @Test
  void aConditionWaitsOnceAndThenNeverHaltsItsSibling() {
    serve();
    load(
        "<ReactiveSequence>"
            + ASK.formatted("request.data='{on}'")
            + "<Sleep msec='4000'/></ReactiveSequence>");
    tree.blackboard().set("on", false);

    assertThat(tickFor(2000)).isEqualTo(RUNNING);
    tree.blackboard().set("on", true);
    tickFor(50);
    assertThat(requests.get(requests.size() - 1).getBoolean("data")).isTrue();
    assertThat(tickFor(2300)).isEqualTo(SUCCESS);
    assertThat(requests).hasSizeBetween(8, 11);
  }

  @Test
  void aConditionRefreshesBetweenTicksAndTurnsCautiousWhenStale() {
    serve();
    load(
        "<KeepRunningUntilFailure><ForceSuccess><RosServiceCondition service_name='set' type='std_srvs/SetBool'"
            + " error='{error}' _onSuccess='ok := true' _onFailure='ok := false'/></ForceSuccess></KeepRunningUntilFailure>");
    tickFor(200);
    assertThat(holds()).isTrue();

    response = "{success: false}";
    pass(60_000);
    assertThat(holds()).isFalse();
    assertThat(entry("error")).isEqualTo("");

    response = "{success: true}";
    pass(1000);
    silent = true;
    pass(2000);
    assertThat(holds()).isTrue();
    pass(1500);
    assertThat(holds()).isFalse();
    assertThat(entry("error")).isEqualTo("STALE");

    silent = false;
    pass(2000);
    assertThat(holds()).isTrue();

    tree.halt();
    pass(10);
    requests.clear();
    pass(5000);
    assertThat(requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "<AlwaysSuccess/>, <AlwaysSuccess/>",
    "<Sleep msec='50'/>, <Sleep msec='900'/>",
    "<AlwaysSuccess/>, <Sleep msec='900'/>"
  })
  void aNewRequestGetsItsOwnAnswerWhenWaitingHaltsNothing(String between, String beside) {
    robot.serve(
        "/add",
        interfaces.service("example_interfaces/AddTwoInts"),
        (request, reply) ->
            reply.accept(
                message("example_interfaces/AddTwoInts_Response", request.get("a").toString())));
    load(
        """
        <Parallel>
          <Script code='i := 0'/>
          %s
          <Repeat num_cycles='3'><Sequence>
            <Script code='i += 1'/>
            <RosServiceCondition service_name='add' type='example_interfaces/AddTwoInts'
                                 request.a='{i}' response.sum='{echo}'/>
            <ScriptCondition code='echo == i'/>
            %s
          </Sequence></Repeat>
        </Parallel>"""
            .formatted(beside, between));

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
  }

  private boolean holds() {
    tree.tick();
    return tree.blackboard().get("ok", Boolean.class).orElseThrow();
  }

  @Test
  void aConditionWithoutAServerWaitsOnlyOnce() {
    load(ASK.formatted("discovery_timeout='300'"));

    assertThat(tickFor(290)).isEqualTo(RUNNING);
    assertThat(tickFor(20)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("SERVER_UNAVAILABLE");
    assertThat(tree.tick()).isEqualTo(FAILURE);
  }

  @Test
  void aChangedResponseWakesTheTree() {
    serve();
    load("<ReactiveSequence>" + ASK.formatted("") + "<Sleep msec='60000'/></ReactiveSequence>");
    tree.setTickPeriod(Duration.ofSeconds(10));
    clock.after(Duration.ofMillis(1200), () -> response = "{success: false}");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(clock.elapsed().toMillis()).isBetween(1200L, 2300L);
  }

  @Test
  void anAnswerCountsAsMissingOnceItsServerHasLeft() {
    Endpoint server = serve();
    load(ASK.formatted("max_age='0'"));
    assertThat(tickFor(100)).isEqualTo(SUCCESS);
    server.close();

    assertThat(tree.tick()).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("SERVER_UNAVAILABLE");
  }

  @Test
  void theAnswerToAnEarlierRequestExpiresEvenWithNoMaxAge() {
    serve();
    load(
        "<ReactiveSequence>"
            + ASK.formatted("request.data='{on}' max_age='0'")
            + "<Sleep msec='60000'/></ReactiveSequence>");
    tree.blackboard().set("on", false);
    tickFor(100);
    silent = true;
    assertThat(tickFor(10_000)).isEqualTo(RUNNING);
    tree.blackboard().set("on", true);

    assertThat(tickFor(2900)).isEqualTo(RUNNING);
    assertThat(tickFor(200)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("STALE");
  }

  @Test
  void aConditionThatWouldIgnoreItsAnswerIsRefused() {
    String check = "<RosServiceCondition service_name='a' type='nav2_msgs/IsPathValid' %s/>";
    assertRefused(check.formatted(""), "whatever the service answers", "is_valid");

    load(check.formatted("success_field='is_valid'"));
    load(check.formatted("success_field='none'"));
    load(check.formatted("response.is_valid='{valid}'"));
  }

  @Test
  void mistakesAreFoundAtLoad() {
    assertRefused(CALL.formatted("request.date='1'"), "did you mean \"data\"?");
    assertRefused(ASK.formatted("success_field='sucess'"), "did you mean \"success\"?");
    assertRefused(CALL.formatted("server_timeout='-1'"), "server_timeout");
    assertRefused("<RosService service_name='a b' type='std_srvs/Trigger'/>", "\"a b\"");
    assertRefused("<RosService type='std_srvs/Trigger'/>", "service_name");
    assertRefused("<RosService service_name='a' type='std_msgs/String'/>", "std_msgs/msg/String");
  }
}
