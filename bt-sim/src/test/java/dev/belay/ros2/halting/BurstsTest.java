package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.Service;
import org.junit.jupiter.api.Test;

/** 64 goals on one server, whose request queues keep 10. */
class BurstsTest extends HaltingBench {
  private static final String BURST = "<Parallel>" + "<Nav/>".repeat(64) + "</Parallel>";

  private void assertAllCancelled() {
    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(states(nav)).hasSize(64).containsOnly(GoalState.CANCELED);
    assertThat(escalations()).isEmpty();
  }

  @Test
  void allAreCancelledWithOneRequestEach() {
    running(BURST).halt();

    assertAllCancelled();
    assertThat(nav.requests(Service.CANCEL_GOAL)).hasSize(64);
  }

  @Test
  void aPauseDuringTheHaltCostsOneBudgetAndLosesNoCancel() {
    Tree tree = running(BURST);
    nav.freeze();
    clock.after(ofSeconds(2), nav::thaw);

    assertThat(timeOf(tree::halt)).isEqualTo(BUDGET);

    assertAllCancelled();
    assertThat(clock.elapsed()).isLessThan(ofMillis(2200));
  }

  @Test
  void aPauseDuringTheStartLosesNoGoal() {
    nav.onGoal(
        goal -> {
          if (nav.goals().size() == 20) {
            nav.freeze();
            clock.after(ofSeconds(2), nav::thaw);
          }
        });
    Tree tree = bench.tree(BURST);

    assertThat(bench.tickFor(tree, ofSeconds(3))).isEqualTo(Status.RUNNING);
    tree.halt();

    assertAllCancelled();
  }

  @Test
  void resultRequestsThatAPausePushedOutAreMadeAgain() {
    nav.script().succeedAfter(ofSeconds(3));
    clock.after(ofMillis(5), nav::freeze);
    clock.after(ofSeconds(2), nav::thaw);

    assertThat(bench.run(bench.tree(BURST))).isEqualTo(Status.SUCCESS);
  }

  @Test
  void retriesPushNoFirstCancelOutOfAPausedServersQueue() {
    Tree tree = running(BURST);
    nav.freeze();
    tree.halt();
    clock.advance(ofSeconds(1));
    lose(packet -> true);

    nav.thaw();

    assertThat(states(nav).subList(0, 8)).containsOnly(GoalState.CANCELED);
    lose(packet -> false);
    clock.advance(ofSeconds(5));
    assertThat(states(nav)).containsOnly(GoalState.CANCELED);
  }

  @Test
  void allAreCancelledEvenIfNothingComesBack() {
    Tree tree = running(BURST);
    lose(packet -> packet.kind() != Link.Kind.REQUEST);

    tree.halt();
    clock.advance(ofSeconds(20));

    assertThat(states(nav)).containsOnly(GoalState.CANCELED);
  }
}
