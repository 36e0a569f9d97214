package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.SUCCESS;
import static dev.belay.ros2.action.HaltOutcome.CANCELED;
import static dev.belay.ros2.action.HaltOutcome.FINISHED_FIRST;
import static dev.belay.ros2.action.HaltOutcome.NEVER_STARTED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.StopProgress;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users have reported of other libraries: races and exceptions in a halt. */
class HaltRacesTest extends HaltingBench {
  @Test
  void aResultJustBeforeTheHaltIsReportedAndNotWritten() {
    Tree tree = running("<Nav answer='{answer}'/>");
    nav.goal(0).succeed(Mover.result(7));
    clock.advance(ofMillis(1));

    assertThat(timeOf(tree::halt)).isZero();

    assertSucceededFirst(tree);
    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
  }

  @Test
  void aCancelAnsweredWithTerminatedEndsWithTheTrueState() {
    Tree tree = running("<Nav answer='{answer}'/>");
    nav.goal(0).succeed(Mover.result(7));

    assertThat(timeOf(tree::halt)).isLessThan(ofMillis(1));

    assertSucceededFirst(tree);
  }

  @Test
  void cancelingMayStillSucceed() {
    nav.script().onCancel(OnCancel.SUCCEED).stopAfter(ofMillis(5));
    Tree tree = running("<Nav answer='{answer}'/>");

    assertThat(timeOf(tree::halt)).isBetween(ofMillis(5), ofMillis(6));

    assertSucceededFirst(tree);
  }

  private static void assertSucceededFirst(Tree tree) {
    GoalEvent.Outcome end =
        goalOf(tree, "Nav").stopProgress().flatMap(StopProgress::outcome).orElseThrow();
    assertThat(end.outcome()).isEqualTo(FINISHED_FIRST);
    assertThat(end.state()).isEqualTo(GoalState.SUCCEEDED);
    assertThat(entry(tree, "answer")).isNull();
  }

  @Test
  void laterHaltsDoNothing() {
    nav.script().stopAfter(ofMillis(400));
    Tree tree = running("<Nav/>");
    tree.halt();

    assertThat(timeOf(tree::halt)).isZero();
    assertThat(timeOf(tree::close)).isZero();
    clock.advance(ofSeconds(5));

    assertThat(hooks).containsExactly("Nav.goal", "Nav.onStop", "Nav.afterHalted");
    assertThat(nav.requests(Service.CANCEL_GOAL)).hasSize(1);
  }

  @Test
  void aRejectionAfterTheHaltEndsTheWait() {
    nav.script().reject(true).acceptAfter(ofMillis(120));
    Tree tree = running("<Nav/>");

    assertThat(timeOf(tree::halt)).isBetween(ofMillis(20), ofMillis(21));

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(NEVER_STARTED);
    assertThat(bench.ros().liveGoals()).isEmpty();
  }

  @Test
  void aLateResultReachesNeitherTheOldTreeNorTheNewOne() {
    nav.script().stopAfter(ofSeconds(3));
    Tree first = running("<Nav answer='{answer}' error='{why}'/>");
    first.close();
    hooks.clear();
    nav.script().succeedAfter(ofSeconds(5), Mover.result(2));
    Tree second = bench.tree("<Nav name='second' answer='{answer}'/>");

    assertThat(bench.run(second)).isEqualTo(SUCCESS);

    assertThat(entry(second, "answer")).isEqualTo(2);
    assertThat(first.blackboard().snapshot()).isEmpty();
    assertThat(hooks).containsExactly("second.goal", "second.onResult");
    assertThat(outcomeOf(first, "Nav")).isEqualTo(CANCELED);
  }

  @ParameterizedTest
  @ValueSource(longs = {-200_001, -200_000, -199_999})
  void aDeadlineAndAResultAtOneInstantGiveOneOutcome(long offsetNanos) {
    // The goal and its result each take 0.1 ms to travel.
    nav.script().succeedAfter(ofMillis(500).plusNanos(offsetNanos));
    Tree tree =
        bench.tree(
            "<Timeout msec='500'><RetryUntilSuccessful num_attempts='3'><Nav/></RetryUntilSuccessful></Timeout>");

    Status status = bench.run(tree);
    clock.advance(ofSeconds(1));

    assertThat(nav.goals()).hasSize(1);
    assertThat(hooks)
        .isEqualTo(
            status == SUCCESS
                ? List.of("Nav.goal", "Nav.onResult")
                : List.of("Nav.goal", "Nav.onStop", "Nav.afterHalted"));
  }

  @Test
  void theNewBranchsGoalLeavesAfterTheOldOneHasEnded() {
    nav.script().likeNav2();
    Tree tree =
        running(
            """
                <ReactiveFallback>
                  <Sequence><ScriptCondition code="low"/><Nav name="dock" order="2"/></Sequence>
                  <Nav name="work"/>
                </ReactiveFallback>""",
            "low",
            false);
    hooks.clear();
    nav.script().succeedAfter(ofSeconds(1));

    tree.blackboard().set("low", true);

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(hooks).startsWith("dock.goal", "work.onStop");
    assertThat(states(nav)).containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
    assertThat(nav.requests(Service.SEND_GOAL).get(1).at())
        .isGreaterThan(nav.goal(0).endedAt().orElseThrow());
  }

  @Test
  void slowStopsOverlapAndBlockTheTickForOneBudget() {
    nav.script().stopAfter(ofMillis(800));
    arm.script().stopAfter(ofMillis(800));
    Tree tree = bench.tree("<Parallel><Nav/><Arm/><FailOn/></Parallel>");
    tree.tick();
    clock.advance(ofMillis(10));

    assertThat(timeOf(() -> assertThat(tree.tick()).isEqualTo(FAILURE))).isEqualTo(BUDGET);

    assertThat(firstCancelAt(arm)).isEqualTo(firstCancelAt(nav)).isLessThan(ofMillis(11));
    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(clock.elapsed()).isBetween(ofMillis(810), ofMillis(811));
  }

  @Test
  void anAcceptedCancelIsNotYetAStop() {
    nav.script().stopAfter(ofMillis(200));
    arm.script().succeedAfter(ofMillis(1));
    Tree tree =
        bench.tree(
            "<Sequence><ForceSuccess><Timeout msec='100'><Nav/></Timeout></ForceSuccess><Arm/></Sequence>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(arm.goal(0).startedAt().minus(nav.goal(0).endedAt().orElseThrow()))
        .isBetween(Duration.ofNanos(1), ofMillis(1));
  }

  @Test
  void aNestedHaltDoesNotDelayItsSiblingsCancel() {
    nav.script().stopAfter(ofMillis(200));
    Tree tree =
        running(
            "<Parallel><ReactiveSequence><ScriptCondition code='safe'/><Nav/></ReactiveSequence><Arm/></Parallel>",
            "safe",
            true);

    tree.blackboard().set("safe", false);

    assertThat(tree.tick()).isEqualTo(FAILURE);
    assertThat(firstCancelAt(arm)).isEqualTo(firstCancelAt(nav));
  }
}
