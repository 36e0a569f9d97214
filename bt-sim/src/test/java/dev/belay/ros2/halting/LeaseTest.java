package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A goal runs only while its tree ticks. */
class LeaseTest extends HaltingBench {
  private static final String NAV = "<Nav error='{why}' error_msg='{words}'/>";

  /** How long the node Slow takes in its next tick. */
  private Duration slowness = Duration.ZERO;

  LeaseTest() {
    bench.ros().setLease(ofSeconds(2));
    bench
        .registry()
        .register(
            NodeType.simpleCondition(
                "Slow",
                config -> {
                  Duration time = slowness;
                  slowness = Duration.ZERO;
                  clock.advance(time);
                  return true;
                }));
  }

  @Test
  void whenTicksStopComingTheGoalIsCancelledAndItsNodeFails() {
    Tree tree = running(NAV);
    Duration lastTick = clock.elapsed();

    clock.advance(ofSeconds(10));

    assertThat(firstCancelAt(nav).minus(lastTick)).isBetween(ofSeconds(2), ofMillis(2_001));
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
    assertThat(hooks).containsExactly("Nav.goal", "Nav.onStop", "Nav.onFailure");
  }

  @Test
  void aNodeThatHoldsTheTickIsNamed() {
    Tree tree = running("<ReactiveSequence><Slow name='culprit'/>" + NAV + "</ReactiveSequence>");

    slowness = ofSeconds(3);

    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(entry(tree, "words")).asString().contains("culprit");
  }

  @Test
  void aSlowTickBeforeTheGoalOrWithinTheLeaseCostsNothing() {
    Tree tree = bench.tree("<ReactiveSequence><Slow/>" + NAV + "</ReactiveSequence>");
    for (Duration time : List.of(ofSeconds(60), ofMillis(1_999), ofMillis(1_999))) {
      slowness = time;
      assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    }

    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);
    tree.halt();
  }

  @Test
  void aGoalThatEndedInTimeKeepsItsResult() {
    nav.script().succeedAfter(ofSeconds(1));
    Tree tree = running(NAV);

    clock.advance(ofSeconds(10));

    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aGoalThatWaitsForItsServerIsNotSentAfterTheLapse() {
    nav.close();
    Tree tree = running(NAV);

    clock.advance(ofSeconds(3));
    nav.restart();
    clock.advance(ofSeconds(1));

    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
  }

  @Test
  void anUpdateDoesNotReviveAGoalThatLapsedLaterInTheSameTick() {
    Tree tree =
        running(
            "<Parallel><Nav order='{order}' error='{why}'/><KeepRunningUntilFailure><Slow/></KeepRunningUntilFailure></Parallel>",
            "order",
            1);

    tree.blackboard().set("order", 2);
    slowness = ofSeconds(3);

    assertThat(bench.tickFor(tree, ofSeconds(5))).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(1);
  }

  @Test
  void theLeaseIsAtLeastThreeTickPeriods() {
    Tree tree = bench.tree(NAV, bench.options().tickPeriod(ofSeconds(5)));
    assertThat(bench.tickFor(tree, ofSeconds(30))).isEqualTo(Status.RUNNING);
    Duration lastTick = clock.elapsed();

    clock.advance(ofSeconds(20));

    assertThat(firstCancelAt(nav).minus(lastTick)).isBetween(ofSeconds(15), ofMillis(15_001));
  }

  @Test
  void theWaitForAHaltDoesNotUseItUpAndGivesNoMoreThanItTook() {
    arm.script().stopAfter(ofMillis(2_500));
    Tree tree =
        bench.tree(
            "<Parallel>"
                + NAV
                + "<ForceSuccess><Timeout msec='50'><Arm/></Timeout></ForceSuccess>"
                + "</Parallel>",
            bench.options().haltBudget(ofSeconds(60)));

    assertThat(bench.tickFor(tree, ofSeconds(1))).isEqualTo(Status.RUNNING);
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);

    clock.advance(ofMillis(2_010));
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void anotherTreeAndAGoalWithNoTreeGoOn() {
    running(NAV);
    var direct = bench.ros().actionClient(Fibonacci.TYPE, "arm").asyncSendGoal(Mover.goalOf(1));
    Tree other = bench.tree("<Arm/>");

    assertThat(bench.tickFor(other, ofSeconds(10))).isEqualTo(Status.RUNNING);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(states(arm)).containsExactly(GoalState.EXECUTING, GoalState.EXECUTING);
    other.halt();
    var unused = direct.asyncCancel("the test is over");
  }

  @Test
  void nestedLoopsOfVersion3LetATimeoutIn() {
    int[] rounds = {0};
    bench
        .registry()
        .register(
            NodeType.simpleCondition(
                "Count",
                config -> {
                  if (++rounds[0] > 100_000) {
                    throw new AssertionError("the tick does not end");
                  }
                  return true;
                }));
    String loops = "<Repeat num_cycles='1000'>".repeat(3) + "<Count/>" + "</Repeat>".repeat(3);
    try (Tree tree =
        new TreeLoader(bench.registry())
            .loadText(
                "<root BTCPP_format='3'><BehaviorTree ID='M'><Timeout msec='100'>"
                    + loops
                    + "</Timeout></BehaviorTree></root>",
                bench.options().build())) {
      assertThat(tree.tick()).isEqualTo(Status.RUNNING);
      clock.advance(ofMillis(100));
      assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    }
  }
}
