package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.Service;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LateAndDoubleServersTest extends SupervisionBench {
  @Test
  void theExitWaitsForAServerThatAcceptsAfterStopTimeout() {
    nav.script().acceptAfter(ofMillis(4_500)).stopAfter(ofSeconds(1));
    Tree tree = running(NAV);

    assertThat(bench.ros().shutDown()).isEmpty();

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
    assertThat(escalations()).isEmpty();
  }

  @Test
  void theExitWaitsAlsoForOneThatIsSilentUntilThen() {
    nav.freeze();
    running(NAV);
    clock.after(ofMillis(4_400), nav::thaw);

    assertThat(bench.ros().shutDown()).isEmpty();

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(escalations()).containsExactly(HaltOutcome.UNCONFIRMED);
  }

  @Test
  void aServerThatFallsSilentInThatWaitIsInDoubtSoon() {
    lose(packet -> Service.SEND_GOAL.matches(packet.name()));
    running("<Nav server_timeout='60000'/>").halt();
    clock.advance(ofSeconds(10));
    assertThat(escalations()).isEmpty();

    nav.freeze();
    clock.advance(ofSeconds(2));

    assertThat(escalations()).containsExactly(HaltOutcome.UNCONFIRMED);
    nav.thaw();
  }

  @Test
  void whileTwoServersAnswerNoGoalMovesTheRobot() {
    var twin = bench.server(Fibonacci.TYPE, "nav");
    nav.script().succeedAfter(ofMillis(10));
    Tree tree = bench.tree(NAV);

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("AMBIGUOUS_SERVER");
    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
    assertThat(twin.requests(Service.SEND_GOAL)).isEmpty();

    twin.kill();
    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(clock.elapsed()).isLessThan(ofSeconds(2));
  }

  @Test
  void twoServersInOneProcessCountAsTwo() {
    RosContext container = bench.context(bench.network().join("container"));
    List<GoalId> started = new ArrayList<>();
    container.actionServer(Fibonacci.TYPE, "twice", goal -> started.add(goal.id()));
    container.actionServer(Fibonacci.TYPE, "twice", goal -> started.add(goal.id()));
    Tree tree = bench.tree("<Nav action_name='twice' error='{why}'/>");

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("AMBIGUOUS_SERVER");
    assertThat(started).isEmpty();
  }
}
