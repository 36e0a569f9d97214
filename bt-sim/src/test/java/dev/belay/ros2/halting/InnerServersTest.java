package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.ServerScript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Inner goals whose servers stall, die or refuse. Here nav sends a goal to arm for each of its own.
 */
class InnerServersTest extends HaltingBench {
  private static final String NAV = "<Nav inner_actions='arm'/>";

  InnerServersTest() {
    nav.script().likeNav2(arm);
  }

  @Test
  void aStalledServerGetsNoProofUntilItHasReadItsQueue() {
    arm.freeze();
    Tree tree = running(NAV);

    tree.halt();
    clock.advance(ofMillis(600));
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isNull();

    arm.thaw();
    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
  }

  /** As when DDS loses the navigator's request in a stall, and repeats it at its next heartbeat. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterAStallTheProofWaitsForAGoalThatDdsMayHaveLost(boolean outerEndsAfterTheStall) {
    nav.script().stopAfter(ofMillis(outerEndsAfterTheStall ? 700 : 0));
    var navigator =
        bench.context(bench.network().join("navigator")).actionClient(Fibonacci.TYPE, "arm");
    Tree tree = running(NAV);
    arm.freeze();
    tree.halt();
    clock.advance(ofMillis(600));
    arm.thaw();

    clock.advance(ofMillis(2_800));
    assertThat(outcomeOf(tree, "Nav")).isNull();
    navigator.asyncSendGoal(Mover.goalOf(1));

    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(states(arm)).containsExactly(GoalState.CANCELED, GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
    assertThat(escalations()).isEmpty();
  }

  /**
   * The navigator gives up in the stall, so only the cancel of its inner goal is out to show it.
   */
  @Test
  void aStallThatOnlyACancelMeetsHoldsTheProofToo() {
    var navigator =
        bench.context(bench.network().join("navigator")).actionClient(Fibonacci.TYPE, "arm");
    Tree tree = running(NAV);
    arm.freeze();
    nav.goal(0).abort(Mover.result(0));
    clock.advance(ofMillis(600));
    arm.thaw();
    clock.advance(ofMillis(2_200));
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isNull();

    navigator.asyncSendGoal(Mover.goalOf(1));

    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(states(arm)).containsExactly(GoalState.CANCELED, GoalState.CANCELED);
    assertThat(escalations()).isEmpty();
  }

  @Test
  void aLostGoalThatDoesNotStopIsInDoubtAfterItsOwnStopTimeout() {
    var navigator =
        bench.context(bench.network().join("navigator")).actionClient(Fibonacci.TYPE, "arm");
    Tree tree = running(NAV);
    arm.freeze();
    tree.halt();
    clock.advance(ofMillis(600));
    arm.thaw();
    clock.advance(ofSeconds(1));

    arm.script().onCancel(ServerScript.OnCancel.REFUSE);
    navigator.asyncSendGoal(Mover.goalOf(1));
    clock.advance(ofMillis(2_900));
    assertThat(escalations()).isEmpty();
    clock.advance(ofMillis(200));
    assertThat(escalations()).containsExactly(HaltOutcome.UNCONFIRMED);
    arm.goal(1).abort(Mover.result(0));
  }

  @Test
  void withNoStallTheProofIsPrompt() {
    Tree tree = running(NAV);
    tree.halt();
    clock.advance(ofMillis(100));

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
  }

  @Test
  void anInnerGoalThatDoesNotStopLeavesTheOuterInDoubt() {
    arm.script().onCancel(ServerScript.OnCancel.REFUSE);
    Tree tree = running(NAV);

    tree.halt();

    assertThat(bench.ros().awaitStops()).containsExactly(goalOf(tree, "Nav"));
    assertThat(escalations()).containsExactly(HaltOutcome.UNCONFIRMED);
    arm.goal(0).abort(Mover.result(0));
    clock.advance(ofMillis(10));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
  }

  @Test
  void theNextGoalWaitsForTheInnerOneOfAGoalThatAborted() {
    var next = bench.server(Fibonacci.TYPE, "next");
    next.script().succeedAfter(ofMillis(10));
    nav.script().abortAfter(ofMillis(200));
    arm.script().stopAfter(ofMillis(800));

    assertThat(bench.run(bench.tree("<Fallback>" + NAV + "<Arm action_name='next'/></Fallback>")))
        .isEqualTo(Status.SUCCESS);

    assertThat(next.goal(0).startedAt()).isGreaterThan(arm.goal(0).endedAt().orElseThrow());
  }

  @Test
  void aFrozenOuterServerDoesNotKeepTheInnerGoalRunning() {
    Tree tree = running(NAV);
    nav.freeze();

    tree.halt();
    clock.advance(ofMillis(1_100));

    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isNull();
    nav.thaw();
  }

  @Test
  void aDeadOuterServerClaimsNoGoalsForEver() {
    Tree tree = running(NAV);
    nav.close();
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    clock.advance(ofSeconds(10));
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);

    arm.script().succeedAfter(ofSeconds(1));
    bench
        .context(bench.network().join("other"))
        .actionClient(Fibonacci.TYPE, "arm")
        .asyncSendGoal(Mover.goalOf(1));
    clock.advance(ofSeconds(2));

    assertThat(states(arm)).containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
  }
}
