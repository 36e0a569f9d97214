package dev.belay.ros2.halting;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.sim.kit.RosTestBench;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Belay's server, asked in raw messages, answers as rcl does. */
class ActionServerTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final Interfaces interfaces = bench.ros().interfaces();
  private final ActionLayout layout = interfaces.action(Fibonacci.TYPE.name());
  private final List<ServerGoal<Goal, Feedback, Result>> goals = new ArrayList<>();

  @BeforeEach
  void serve() {
    bench
        .context(bench.network().join("server"))
        .actionServer(
            Fibonacci.TYPE,
            "a",
            goal -> {
              goals.add(goal);
              if (goal.goal().order() < 0) {
                throw new IllegalStateException("thrown on purpose");
              }
            });
  }

  /** Each call takes a second, so goal n is stamped between seconds n and n + 1. */
  private Message call(String service, ServiceLayout type, UnaryOperator<Message> fill) {
    AtomicReference<Message> reply = new AtomicReference<>();
    try (ServiceClient client = bench.ros().transport().client("/a/_action/" + service, type)) {
      client.call(fill.apply(type.request().defaults()), (server, answer) -> reply.set(answer));
      bench.clock().advance(ofSeconds(1));
    }
    return reply.get();
  }

  private static byte[] uuid(int id) {
    byte[] bytes = new byte[16];
    bytes[15] = (byte) id;
    return bytes;
  }

  private boolean send(int id, int order) {
    return call(
            "send_goal",
            layout.sendGoal(),
            r -> r.with("goal_id.uuid", uuid(id)).with("goal.order", order))
        .getBoolean("accepted");
  }

  private Message cancel(int id, int second) {
    return call(
        "cancel_goal",
        interfaces.service("action_msgs/srv/CancelGoal"),
        r -> r.with("goal_info.goal_id.uuid", uuid(id)).with("goal_info.stamp.sec", second));
  }

  private Message result(int id) {
    return call("get_result", layout.getResult(), r -> r.with("goal_id.uuid", uuid(id)));
  }

  @ParameterizedTest
  @CsvSource({"2,0,0,2", "0,0,0,1 2 3", "0,3,0,1 2", "3,2,0,1 3", "9,0,2,''"})
  void theFourFormsOfCancel(int id, int second, int code, String cancelled) {
    IntStream.of(1, 2, 3).forEach(goal -> send(goal, 0));

    Message reply = cancel(id, second);

    assertThat(reply.getInt("return_code")).isEqualTo(code);
    assertThat(
            reply.getMessages("goals_canceling").stream()
                .map(info -> "" + info.getBytes("goal_id.uuid")[15])
                .collect(Collectors.joining(" ")))
        .isEqualTo(cancelled);
  }

  @Test
  void theFirstResultRequestRepeatsTheStatus() {
    List<Message> statuses = new ArrayList<>();
    var unused =
        bench
            .ros()
            .transport()
            .subscribe(
                "/a/_action/status",
                interfaces.message("action_msgs/msg/GoalStatusArray"),
                Qos.LATCHED,
                (server, status) -> statuses.add(status));
    send(1, 0);
    List<Message> atAcceptance = List.copyOf(statuses);
    statuses.clear();

    result(1);
    result(1);

    assertThat(statuses).hasSize(1).isEqualTo(atAcceptance);
  }

  @Test
  void aSecondCancelIsAnsweredTerminated() {
    send(1, 0);
    cancel(1, 0);

    assertThat(cancel(1, 0).getInt("return_code")).isEqualTo(3);
    assertThat(goals.get(0).state()).isEqualTo(GoalState.CANCELING);
  }

  @Test
  void aRepeatedOrZeroIdIsRejected() {
    assertThat(List.of(send(1, 0), send(1, 0), send(0, 0))).containsExactly(true, false, false);
    assertThat(goals).hasSize(1);
  }

  @Test
  void aResultIsParkedThenKeptThenForgotten() {
    send(1, 0);
    assertThat(result(1)).isNull();

    goals.get(0).succeed(Mover.result(5));
    goals.get(0).abort(Mover.result(6));

    assertThat(result(1).getInt("status")).isEqualTo(4);
    assertThat(result(1).getInt("result.sequence.0")).isEqualTo(5);
    bench.clock().advance(Duration.ofMinutes(15));
    assertThat(result(1).getInt("status")).isZero();
  }

  @Test
  void aHandlerThatThrowsAbortsItsGoal() {
    assertThat(send(1, -1)).isTrue();

    assertThat(result(1).getInt("status")).isEqualTo(6);
  }
}
