package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.SUCCESS;
import static dev.belay.ros2.action.HaltOutcome.CANCELED;
import static dev.belay.ros2.action.HaltOutcome.NEVER_STARTED;
import static dev.belay.ros2.action.HaltOutcome.REFUSED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.ServerScript;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.Service;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/halting.md that no reported case covers. */
class RulesOfHaltingTest extends HaltingBench {
  private static final String STOPPED_NAV =
      "<ForceSuccess><Timeout msec='100'><Nav %s/></Timeout></ForceSuccess>";

  private Tree afterAStop(String navPorts, String next) {
    return bench.tree("<Sequence>" + STOPPED_NAV.replace("%s", navPorts) + next + "</Sequence>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<ReactiveSequence><ScriptCondition code='!flag'/><Nav/></ReactiveSequence>",
        "<ReactiveFallback><ScriptCondition code='flag'/><Nav/></ReactiveFallback>",
        "<Parallel success_count='1'><Nav/><SucceedOn tick='20'/></Parallel>",
        "<Parallel success_count='1' failure_count='1'><Nav/><FailOn tick='20'/></Parallel>",
        "<Parallel success_count='2' failure_count='2'><Nav/><FailOn tick='20'/></Parallel>",
        "<Timeout msec='200'><Nav/></Timeout>",
        "<Nav _while='!flag'/>"
      })
  void everyEarlyEndCancelsTheGoalBeforeTheTickReturns(String xml) {
    Tree tree = running(xml, "flag", false);
    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);

    tree.blackboard().set("flag", true);
    bench.run(tree);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
  }

  @ParameterizedTest
  @CsvSource({"'',1 2 3", "halt_order='reverse',3 2 1"})
  void cancelsArriveInDeclarationOrderOrItsReverse(String attribute, String expected) {
    Tree tree =
        running(
            "<Parallel "
                + attribute
                + "><Nav order='1'/><Sequence><Nav order='2'/></Sequence><Nav order='3'/></Parallel>");
    List<String> ended = new ArrayList<>();
    for (var goal : nav.goals()) {
      var unused = goal.end().thenRun(() -> ended.add("" + goal.goal().order()));
    }

    tree.halt();

    assertThat(String.join(" ", ended)).isEqualTo(expected);
  }

  @Test
  void aFeedbackHookThatEndsTheNodeCancelsItsGoal() {
    nav.script().feedbackEvery(ofMillis(30), Mover.feedback(3));

    assertThat(bench.run(bench.tree("<Nav enough='3'/>"))).isEqualTo(SUCCESS);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(hooks).containsExactly("Nav.goal", "Nav.onStop");
  }

  @Test
  void afterAnEarlyEndOnlyTheFinishedChildHasWrittenItsResult() {
    nav.script().succeedAfter(ofMillis(100), Mover.result(1));
    arm.script().onCancel(OnCancel.SUCCEED);
    Tree tree =
        bench.tree(
            "<Parallel success_count='1'><Arm answer='{a}' error='{e}'/><Nav answer='{n}'/></Parallel>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    clock.advance(ofSeconds(1));

    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("n", 1));
  }

  @Test
  void aCancelBySomeoneElseIsAFailure() {
    Tree tree = running("<Nav error='{why}'/>");
    var reply = otherClient().cancelGoalsOfAllClients(Instant.EPOCH);

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("CANCELED");
    assertThat(reply).isCompletedWithValue(Optional.of(List.of(nav.goal(0).id())));
    assertThatThrownBy(bench::close).hasMessageContaining("also cancels other clients' goals");
  }

  @Test
  void theActionsNameMayComeFromTheBlackboard() {
    nav.script().succeedAfter(ofMillis(1));
    arm.script().succeedAfter(ofMillis(1));
    Tree tree = bench.tree("<Nav server_name='{where}' error='{why}'/>");

    for (String name : List.of("arm", "/nav", "arm")) {
      tree.blackboard().set("where", name);
      assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    }

    assertThat(arm.goals()).hasSize(2);
    assertThat(nav.goals()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "action_name='{unset}'",
        "action_name='{empty}'",
        "action_name='{text}'",
        "order='{unset}'",
        "stop_timeout='{zero}'"
      })
  void aBadPortIsAnInvalidGoalAndSendsNothing(String port) {
    Tree tree =
        bench.tree(
            "<Nav " + port + " error='{why}'/>",
            bench.options().set("empty", "").set("text", "a b").set("zero", 0));

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    clock.advance(ofSeconds(1));

    assertThat(entry(tree, "why")).isEqualTo("INVALID_GOAL");
    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
  }

  @Test
  void aNegativeTimeUnderAKeyIsRefusedAtLoad() {
    assertThatThrownBy(
            () ->
                bench.tree("<Nav stop_timeout='{negative}'/>", bench.options().set("negative", -1)))
        .hasMessageContaining("-1 is not a time in ms");
  }

  @ParameterizedTest
  @CsvSource({
    "action_name='a b',is not a ROS name",
    "server_timeout='0',server_timeout must be above 0",
    "action_name='a' server_name='b',both action_name and server_name"
  })
  void aBadLiteralIsRefusedAtLoad(String port, String message) {
    assertThatThrownBy(() -> bench.tree("<Nav " + port + "/>"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"moves_robot='false',''", "'',wait_for_stop='false'"})
  void aGoalCanBeExemptFromTheHold(String navPorts, String armPorts) {
    nav.script().stopAfter(ofSeconds(1));
    arm.script().succeedAfter(ofMillis(1));

    assertThat(bench.run(afterAStop(navPorts, "<Arm " + armPorts + "/>"))).isEqualTo(SUCCESS);

    assertThat(states(nav)).containsExactly(GoalState.CANCELING);
    assertThat(arm.goal(0).startedAt().minus(firstCancelAt(nav))).isEqualTo(BUDGET);
  }

  @Test
  void aGoalThatDoesNotMoveTheRobotNeverEscalates() {
    nav.script().likeRclpy();
    Tree tree = afterAStop("moves_robot='false'", "<WaitForGoalsToStop/>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    clock.advance(ofSeconds(10));

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(REFUSED);
    assertThat(escalations()).isEmpty();
    bench.expectLeftRunning(nav.goal(0));
  }

  @Test
  void waitForGoalsToStopSucceedsAsTheLastOneEnds() {
    nav.script().stopAfter(ofMillis(333));

    assertThat(bench.run(afterAStop("", "<WaitForGoalsToStop/>"))).isEqualTo(SUCCESS);

    assertThat(clock.elapsed()).isBetween(ofMillis(433), ofMillis(434));
  }

  @Test
  void aHeldGoalWaitsForNoLaterStop() {
    nav.script().stopAfter(ofMillis(500));
    arm.script().succeedAfter(ofMillis(1));
    Tree tree =
        bench.tree(
            "<Parallel success_count='1'><KeepRunningUntilFailure>"
                + STOPPED_NAV.replace("%s", "wait_for_stop='false'")
                + "</KeepRunningUntilFailure><Delay delay_msec='200'><Arm/></Delay></Parallel>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(arm.goal(0).startedAt()).isBetween(ofMillis(600), ofMillis(700));
  }

  @Test
  void aReleasedGoalHoldsNothingButIsStillCancelled() {
    nav.script().onCancel(OnCancel.REFUSE);
    arm.script().succeedAfter(ofMillis(1));
    GoalScope missions = new GoalScope();
    Tree first = running(bench.tree("<Nav/>", bench.options().service(GoalScope.class, missions)));
    Tree second = bench.tree("<Arm/>", bench.options().service(GoalScope.class, missions));
    first.close();
    assertThat(goalOf(first, "Nav").release()).isFalse();
    assertThat(bench.run(second)).isEqualTo(FAILURE);

    assertThat(goalOf(first, "Nav").release()).isTrue();

    assertThat(bench.run(second)).isEqualTo(SUCCESS);
    nav.script().onCancel(OnCancel.STOP);
    clock.advance(ofSeconds(2));
    assertThat(outcomeOf(first, "Nav")).isEqualTo(CANCELED);
  }

  @Test
  void updatesAreCoalescedAndNeverHeld() {
    nav.script().stopAfter(ofSeconds(2));
    Tree tree =
        bench.tree(
            "<Parallel><Arm order='{n}'/>" + STOPPED_NAV.replace("%s", "") + "</Parallel>",
            bench.options().set("n", 1));
    bench.tickFor(tree, ofMillis(200));
    arm.script().onNewGoal(ServerScript.OnNewGoal.ABORT_OLD).acceptAfter(ofMillis(100));

    for (int n = 2; n <= 5; n++) {
      tree.blackboard().set("n", n);
      bench.tickFor(tree, ofMillis(10));
    }
    bench.tickFor(tree, ofMillis(300));

    assertThat(arm.goals()).extracting(goal -> goal.goal().order()).containsExactly(1, 2, 5);
    assertThat(states(nav)).containsExactly(GoalState.CANCELING);
    tree.halt();
  }

  @Test
  void aStopGoalLeavesRightAfterTheCancelAndIsFollowedThroughShutdown() {
    arm.script().stopAfter(ofMillis(500));
    running("<Arm stop_order='42'/>");
    arm.script().succeedAfter(ofSeconds(2));

    assertThat(bench.ros().shutDown()).isEmpty();

    assertThat(arm.goal(1).goal().order()).isEqualTo(42);
    assertThat(arm.goal(1).startedAt()).isEqualTo(firstCancelAt(arm));
    assertThat(states(arm)).containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
  }

  @Test
  void aStopGoalThatOutlastsTheShutdownIsCancelledAndReported() {
    running("<Arm stop_order='42'/>");

    List<GoalHandle<?, ?>> inDoubt = bench.ros().shutDown();
    clock.advance(ofMillis(1));

    assertThat(inDoubt).extracting(GoalHandle::id).containsExactly(arm.goal(1).id());
    assertThat(states(arm)).containsExactly(GoalState.CANCELED, GoalState.CANCELED);
  }

  @Test
  void shutdownCancelsGoalsThatHaveNoTreeAndSendsNoMore() {
    var client = bench.ros().actionClient(Fibonacci.TYPE, "nav");
    var goal = client.asyncSendGoal(Mover.goalOf(1));
    clock.advance(ofMillis(1));

    assertThat(bench.ros().shutDown()).isEmpty();
    var late = client.asyncSendGoal(Mover.goalOf(2));

    assertThat(goal.haltOutcome()).contains(CANCELED);
    assertThat(late.acceptance()).isCompletedWithValue(false);
    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(1);
  }

  @Test
  void aGoalThatALiveServerNeverGotIsNeverStartedWithoutAlarm() {
    lose(packet -> Service.SEND_GOAL.matches(packet.name()));
    Tree tree = running("<Nav/>");

    tree.halt();
    clock.advance(ofMillis(4800));
    assertThat(outcomeOf(tree, "Nav")).isNull();
    clock.advance(ofMillis(100));

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(NEVER_STARTED);
    assertThat(escalations()).isEmpty();
  }

  @Test
  void aGoalOnTheWatchListIsCancelledWhenItTurnsUp() {
    nav.script().acceptAfter(ofSeconds(30));
    Tree tree = running("<Nav/>");
    tree.halt();
    clock.advance(ofSeconds(10));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(NEVER_STARTED);

    clock.advance(ofSeconds(20));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
  }

  @Test
  void aClientWorksWithoutATree() {
    nav.script()
        .feedbackEvery(ofMillis(10), Mover.feedback(8))
        .succeedAfter(ofMillis(15), Mover.result(9));
    var goal = bench.ros().actionClient(Fibonacci.TYPE, "nav").asyncSendGoal(Mover.goalOf(3));
    var feedback = goal.nextFeedback();

    clock.advance(ofMillis(20));

    assertThat(goal.acceptance()).isCompletedWithValue(true);
    assertThat(feedback).isCompletedWithValue(Mover.feedback(8));
    assertThat(goal.result()).isCompletedWithValue(new GoalResult.Succeeded<>(Mover.result(9)));
    assertThat(goal.nextFeedback()).isCompletedExceptionally();
  }

  @Test
  void theBenchFailsATestThatLeavesAGoalRunning() {
    running("<Nav/>");

    assertThatThrownBy(() -> bench.afterEach(null))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("was left running on /nav");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<WaitForGoalsToStop/>",
        "<Parallel><Nav/><Arm wait_for_stop='false'/></Parallel>"
      })
  void aLoopThatWaitsOutADoubtKeepsToTheTickPeriod(String step) {
    nav.script().onCancel(OnCancel.NEVER_STOP);
    Tree tree =
        afterAStop(
            "stop_timeout='100'",
            "<Timeout msec='300'><WaitUntil>" + step + "</WaitUntil></Timeout>");
    tree.addObserver(
        new TreeObserver() {
          private int ticks;

          @Override
          public void onTickEnd(Status status) {
            if (++ticks == 500) {
              tree.halt();
            }
          }
        });

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    bench.expectLeftRunning(nav.goal(0));
  }
}
