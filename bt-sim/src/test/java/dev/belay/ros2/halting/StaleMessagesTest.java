package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users have reported of other libraries: stale, early and missing messages. */
class StaleMessagesTest extends HaltingBench {
  private Tree updatable() {
    return running("<Nav order='{n}' error='{why}'/>", "n", 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyTheLatestGoalsAbortFailsTheNode(boolean abortComesFirst) {
    Tree tree = updatable();
    nav.script().acceptAfter(ofMillis(50));

    tree.blackboard().set("n", 2);
    bench.tickFor(tree, ofMillis(abortComesFirst ? 10 : 100));
    nav.goal(0).abort(Mover.result(0));

    assertThat(bench.tickFor(tree, ofSeconds(10))).isEqualTo(RUNNING);
    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
    nav.goal(1).abort(Mover.result(0));
    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("ABORTED");
  }

  @Test
  void afterARejectedUpdateAHaltCancelsTheFirstGoal() {
    Tree tree = updatable();
    nav.script().reject(true);

    tree.blackboard().set("n", 2);
    running(tree).halt();

    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(2);
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aReplyInsideTheSendCallIsMatched() {
    bench.network().setLink(Link.withLatency(Duration.ZERO));
    Tree tree = bench.tree("<Nav/>");

    tree.tick();
    assertThat(goalOf(tree, "Nav").acceptance()).isCompletedWithValue(true);
    tree.halt();

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
    assertThat(clock.elapsed()).isZero();
  }

  @Test
  void fastFeedbackIsCoalescedAndStarvesNothing() {
    nav.script().feedbackEvery(ofMillis(2), Mover.feedback(-1));
    otherClient().asyncSendGoal(Mover.goalOf(99));
    clock.advance(ofSeconds(1));
    nav.script().feedbackEvery(ofMillis(2), Mover.feedback(5));
    Tree tree = bench.tree("<Nav heard='{heard}'/>", bench.options().tickPeriod(ofMillis(100)));

    bench.tickFor(tree, ofMillis(100));
    assertThat(goalOf(tree, "Nav").wasAccepted()).isTrue();
    for (int tick = 1; tick <= 10; tick++) {
      assertThat(entry(tree, "heard")).isEqualTo(5);
      assertThat(tree.blackboard().writeCount("heard")).isEqualTo(tick);
      clock.advance(ofMillis(101));
      tree.tick();
    }
    tree.halt();
    bench.expectLeftRunning(nav.goal(0));
  }

  @ParameterizedTest
  @EnumSource(names = {"SEND_GOAL", "GET_RESULT"})
  void aLostReplyDoesNotLoseTheResult(Service service) {
    nav.dropReplies(service, 1);
    nav.script().succeedAfter(ofMillis(100), Mover.result(4));
    Tree tree = bench.tree("<Nav answer='{answer}'/>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(entry(tree, "answer")).isEqualTo(4);
    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(1);
    assertThat(clock.elapsed()).isLessThan(ofMillis(200));
  }

  @Test
  void aLostCancelOrItsLostReplyIsAskedForAgain() {
    nav.script().stopAfter(ofMillis(500));
    Tree tree = running("<Nav/>");
    nav.dropReplies(Service.CANCEL_GOAL, 1);
    AtomicInteger cancels = new AtomicInteger();
    lose(
        p ->
            isStatus(p)
                || (Service.CANCEL_GOAL.matches(p.name()) && cancels.incrementAndGet() == 1));

    tree.halt();

    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(nav.requests(Service.CANCEL_GOAL)).hasSize(2);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.CANCELED);
  }

  @Test
  void theResultIsAskedForAtAcceptanceSoExpiryCannotLoseIt() {
    nav.restartWithResultLifetime(Duration.ZERO);
    nav.script().succeedAfter(Duration.ofMinutes(20));

    assertThat(bench.run(bench.tree("<Nav/>", bench.options().tickPeriod(ofSeconds(1)))))
        .isEqualTo(SUCCESS);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExpiredResultIsAFailureWithAReason(boolean statusArrives) {
    nav.restartWithResultLifetime(Duration.ZERO);
    nav.script().succeedAfter(Duration.ZERO);
    lose(packet -> isStatus(packet) && !statusArrives);
    Tree tree = bench.tree("<Nav error='{why}'/>");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("RESULT_LOST");
    assertThat(clock.elapsed()).isLessThan(ofSeconds(1));
    assertThat(bench.ros().awaitStops()).isEmpty();
  }

  @Test
  void aForgottenResultRequestIsMadeAgainWhenStatusShowsTheEnd() {
    nav.script().succeedAfter(Duration.ofHours(1));
    nav.dropReplies(Service.GET_RESULT, 1);

    assertThat(bench.run(bench.tree("<Nav/>", bench.options().tickPeriod(ofSeconds(1)))))
        .isEqualTo(SUCCESS);

    assertThat(nav.requests(Service.GET_RESULT)).hasSize(2);
  }

  @Test
  void aSuccessJustAfterARestartIsNotUndoneByOnStop() {
    nav.script().succeedAfter(ofMillis(100));
    Tree tree = bench.tree("<Nav stop_order='0'/>");
    // The killed server stays matched, so nothing proves yet that it does not have the goal too.
    nav.restart();
    clock.advance(ofMillis(10));

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(hooks).containsExactly("Nav.goal", "Nav.onResult");
    assertThat(bench.ros().awaitStops()).isEmpty();
  }

  @Test
  void theResultIsNotAskedForBeforeTheAcceptance() {
    nav.script().acceptAfter(ofSeconds(2)).succeedAfter(ofMillis(10));

    assertThat(bench.run(bench.tree("<Nav/>"))).isEqualTo(SUCCESS);

    assertThat(nav.requests(Service.GET_RESULT).get(0).at()).isGreaterThan(ofSeconds(2));
  }

  @Test
  void terminatedInAReplyToARepeatedCancelProvesNoEnd() {
    nav.script().stopAfter(ofSeconds(2));
    Tree tree = running("<Nav/>");
    nav.dropReplies(Service.CANCEL_GOAL, 1);
    lose(HaltingBench::isStatus);

    tree.halt();
    clock.advance(ofSeconds(1));

    assertThat(nav.requests(Service.CANCEL_GOAL)).hasSize(2);
    assertThat(goalOf(tree, "Nav").isStopping()).isTrue();
  }

  @Test
  void oneUnknownJustAfterTheAcceptanceProvesNothing() {
    // rclcpp replies "accepted" before it registers the goal.
    nav.script().acceptAfter(ofMillis(150));
    nav.dropReplies(Service.SEND_GOAL, 1);
    ServiceLayout sendGoal = bench.ros().interfaces().action(Fibonacci.TYPE.name()).sendGoal();
    nav.transport()
        .serve(
            "/nav/_action/send_goal",
            sendGoal,
            (request, reply) ->
                reply.accept(sendGoal.response().defaults().with("accepted", true)));
    var client = bench.ros().actionClient(Fibonacci.TYPE, "nav");
    var goal = client.asyncSendGoal(Mover.goalOf(1));
    clock.advance(ofMillis(1));
    assertThat(goal.wasAccepted()).isTrue();
    assertThat(nav.goals()).isEmpty();

    var outcome = client.asyncCancelGoal(goal);
    clock.advance(ofSeconds(1));

    assertThat(outcome).isCompletedWithValue(HaltOutcome.CANCELED);
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }
}
