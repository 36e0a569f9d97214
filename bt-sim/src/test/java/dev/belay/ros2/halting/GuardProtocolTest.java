package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.InMemoryTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guard as a client that is not Belay meets it. */
class GuardProtocolTest extends SupervisionBench {
  private static final String GOAL =
      """
      {"id":"%032x","action":"%s","lease_ms":%d,"discovery_timeout_ms":5000,\
      "server_timeout_ms":100,"stop_timeout_ms":100%s}""";

  private final MessageLayout text = bench.ros().interfaces().message("std_msgs/msg/String");
  private final InMemoryTransport client = bench.network().join("client");
  private final Publisher requests =
      client.publisher("/belay_guard/requests", text, Qos.SENSOR_DATA);
  private final List<String> answers = new ArrayList<>();

  GuardProtocolTest() {
    startGuard();
    client.subscribe(
        "/belay_guard/answers",
        text,
        Qos.SENSOR_DATA,
        (peer, answer) -> answers.add(answer.getString("data")));
  }

  private String ask(String request) {
    answers.clear();
    requests.publish(text.defaults().with("data", request));
    clock.advance(ofMillis(1));
    return String.join("", answers);
  }

  private String entrust(int id, String action, int lease, String more) {
    return ask("{\"version\":1,\"entrust\":" + GOAL.formatted(id, action, lease, more) + "}");
  }

  @Test
  void aGoalGoesThroughEveryState() {
    String id = "%032x".formatted(7);
    String renew = "{\"version\":1,\"renew\":[\"" + id + "\"]}";
    UnaryOperator<String> answer =
        state -> "{\"version\":1,\"goals\":{\"" + id + "\":\"" + state + "\"}}";
    nav.close();

    assertThat(ask(renew)).isEqualTo(answer.apply("unknown"));
    assertThat(entrust(7, "/nav", 500, "")).isEqualTo(answer.apply("searching"));
    nav.restart();
    assertThat(ask(renew)).isEqualTo(answer.apply("held"));
    clock.advance(ofSeconds(1));
    assertThat(ask(renew)).isEqualTo(answer.apply("lapsed"));
    assertThat(entrust(7, "/nav", 500, "")).isEqualTo(answer.apply("lapsed"));
    assertThat(ask("{\"version\":1,\"ended\":[\"" + id + "\"]}"))
        .isEqualTo(answer.apply("released"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                                                | must be an object
      {"version":1                                      | not JSON
      {"version":2}                                     | version 2
      {"version":1e99999999}                            | whole number
      {"version":1,"renew":["7"]}                       | 32 hexadecimal digits
      {"version":1,"ended":["00000000000000000000000000000000"]} | cannot be zero
      {"version":1,"ended":7}                           | an array
      {"version":1,"entrust":[]}                        | an object
      """)
  void aMalformedRequestIsRefusedWithTheCause(String request, String cause) {
    assertThat(ask(request)).contains("\"error\"", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      nav    | 500 |                       |      | must begin with /
      /a b   | 500 |                       |      | not a ROS name
      /nav   | 0   |                       |      | lease_ms
      /nav   | 500 | a/T t                 | AAEAAAA= | contains itself
      /nav   | 500 | float64[999999999] x  | AAEAAAA= | fixed arrays
      /nav   | 500 | float64 x             | AAEAAAA= | faulty
      /nav   | 500 | bool x                | ?    | base64
      """)
  void aGoalThatCouldNotBeStoppedIsRefused(
      String action, int lease, String definition, String cdr, String cause) {
    String stop =
        definition == null
            ? ""
            : """
        ,"stop_messages":[{"topic":"/t","type":"a/msg/T","definitions":{"a/msg/T":"%s"},"cdr":"%s"}]"""
                .formatted(definition, cdr);

    assertThat(entrust(1, action, lease, stop)).contains("\"refused\"", cause);
    assertThat(guardsGoals.ids()).isEmpty();
  }

  @Test
  void deepAndOversizedRequestsHarmNothing() {
    assertThat(ask("[".repeat(30_000))).contains("not JSON");
    assertThat(ask(" ".repeat(40_000) + "{\"version\":1}")).isEmpty();
    assertThat(ask("{\"version\":1}")).contains("goals");
  }

  @Test
  void aFullGuardRefusesNewGoalsUntilOldOnesHaveLapsed() {
    for (int id = 1; id <= 1_024; id++) {
      assertThat(entrust(id, "/nav", 3_000, "")).doesNotContain("refused");
    }
    assertThat(entrust(2_000, "/nav", 3_000, "")).contains("room for no more");

    clock.advance(ofSeconds(10));

    assertThat(entrust(2_000, "/nav", 3_000, "")).contains("held");
    assertThat(guardsGoals.ids()).hasSizeLessThanOrEqualTo(1_024);
  }

  @Test
  void namesThatNoGoalNeedsMakeRoomForNewOnes() {
    for (int id = 1; id <= 256; id++) {
      entrust(id, "/action" + id, 1_000, "");
    }
    assertThat(entrust(300, "/nav", 1_000, "")).contains("at most 256");

    clock.advance(ofSeconds(15));

    assertThat(entrust(300, "/nav", 1_000, "")).doesNotContain("refused");
  }
}
