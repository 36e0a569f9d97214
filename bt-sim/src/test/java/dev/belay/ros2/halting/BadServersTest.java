package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static dev.belay.ros2.action.HaltOutcome.CANCELED;
import static dev.belay.ros2.action.HaltOutcome.FINISHED_FIRST;
import static dev.belay.ros2.action.HaltOutcome.SERVER_LOST;
import static dev.belay.ros2.action.HaltOutcome.SERVER_RESTARTED;
import static dev.belay.ros2.action.HaltOutcome.UNCONFIRMED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.msg.Distro;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Faults that users have reported of other libraries: servers that die, are missing or misbehave;
 * and time.
 */
class BadServersTest extends HaltingBench {
  private static final String NAV = "<Nav error='{why}'/>";

  private void assertServerLost(Tree tree) {
    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SERVER_LOST");
  }

  private Tree onBlindTransport(String xml) {
    RosContext blind = bench.context(bench.network().joinBlind("blind"));
    return running(bench.tree(xml, bench.options().service(RosContext.class, blind)));
  }

  @Test
  void aVanishedServerFailsTheNodeAndItsSuccessorClearsTheDoubt() {
    Tree tree = running(NAV);

    nav.close();

    assertThat(timeOf(() -> assertServerLost(tree))).isLessThan(ofMillis(600));
    assertThat(escalations()).containsExactly(SERVER_LOST);
    nav.restart();
    clock.advance(ofMillis(10));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(SERVER_RESTARTED);
    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(1);
  }

  @Test
  void aKilledServerIsLostOnceItIsUnmatched() {
    Tree tree = running(NAV);

    nav.kill();

    assertThat(timeOf(() -> assertServerLost(tree)))
        .isBetween(InMemoryNetwork.LEASE, InMemoryNetwork.LEASE.plusMillis(600));
  }

  @Test
  void aKilledServerIsLostWithinTwoSecondsOfItsSuccessorWithoutAlarm() {
    Tree tree = running(NAV);

    nav.restart();

    assertThat(timeOf(() -> assertServerLost(tree))).isLessThan(ofSeconds(2));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(SERVER_RESTARTED);
    assertThat(escalations()).isEmpty();
    assertThat(nav.requests(Service.SEND_GOAL)).hasSize(1);
  }

  @Test
  void aRestartIsNoticedOnATransportThatCannotTellServersApart() {
    Tree tree = onBlindTransport(NAV);

    nav.restart();

    assertThat(timeOf(() -> assertServerLost(tree))).isLessThan(ofSeconds(2));
    clock.advance(ofSeconds(1));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(SERVER_RESTARTED);
  }

  @Test
  void aBlipCarriesOn() {
    nav.script().succeedAfter(InMemoryNetwork.LEASE);
    Tree tree = running(NAV);

    nav.transport().disconnect();
    clock.after(InMemoryNetwork.LEASE.plusMillis(300), nav.transport()::reconnect);

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
  }

  @Test
  void aGoalToASuccessorIsNotTroubledByTheDeadServerThatIsStillMatched() {
    nav.script().succeedAfter(ofMillis(50));
    Tree tree = bench.tree("<Repeat num_cycles='3'><Nav/></Repeat>");
    nav.restart();

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(clock.elapsed()).isLessThan(ofSeconds(2));
    assertThat(escalations()).isEmpty();
  }

  @Test
  void theGoalIsCancelledWhenALongPartitionHeals() {
    Tree tree = running(NAV);
    nav.transport().disconnect();
    assertServerLost(tree);
    clock.advance(Duration.ofMinutes(5));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(SERVER_LOST);

    nav.transport().reconnect();
    clock.advance(ofMillis(1));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
    assertThat(escalations()).containsExactly(SERVER_LOST);
  }

  @Test
  void aServerThatWasOnlyFrozenBesideItsSuccessorStillGetsTheCancel() {
    Tree tree = running(NAV);
    nav.freeze();
    bench.server(Fibonacci.TYPE, "nav");
    assertServerLost(tree);
    clock.advance(ofSeconds(30));

    nav.thaw();
    clock.advance(ofMillis(10));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
  }

  @Test
  void aServerThatRanBesideTheLostOneDoesNotSpeakForIt() {
    Tree tree = running(NAV);
    bench.server(Fibonacci.TYPE, "nav");
    running(tree);

    nav.transport().disconnect();
    assertServerLost(tree);
    clock.advance(ofSeconds(30));

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(SERVER_LOST);
    nav.transport().reconnect();
  }

  @Test
  void aSilentServerIsNotLostUnlessAFeedbackTimeoutIsSet() {
    Tree patient = running("<Nav/>");
    Tree impatient = running("<Nav feedback_timeout='1000' error='{why}'/>");
    nav.freeze();

    assertThat(bench.run(impatient)).isEqualTo(FAILURE);
    assertThat(bench.tickFor(patient, Duration.ofMinutes(2))).isEqualTo(RUNNING);

    assertThat(entry(impatient, "why")).isEqualTo("FEEDBACK_TIMEOUT");
    nav.thaw();
    patient.halt();
    assertThat(states(nav)).containsExactly(GoalState.CANCELED, GoalState.CANCELED);
  }

  @ParameterizedTest
  @CsvSource({"10,20,false", "20,10,false", "10,20,true", "20,10,true"})
  void ofTwoServersTheOneThatAcceptsIsNotLeftRunning(
      int acceptMillis, int rejectMillis, boolean blind) {
    nav.script().acceptAfter(ofMillis(acceptMillis));
    bench.server(Fibonacci.TYPE, "nav").script().reject(true).acceptAfter(ofMillis(rejectMillis));
    RosContext ros = blind ? bench.context(bench.network().joinBlind("blind")) : bench.ros();
    // Only a client that cannot tell them apart sends them a goal that moves the robot.
    Tree tree =
        bench.tree(
            "<Nav moves_robot='" + blind + "'/>", bench.options().service(RosContext.class, ros));

    bench.tickFor(tree, ofMillis(100));
    tree.halt();
    clock.advance(ofMillis(100));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void whenBothAcceptTheSecondCopyEndsWithTheNode() {
    var twin = bench.server(Fibonacci.TYPE, "nav");
    twin.script().acceptAfter(ofMillis(5));
    nav.script().succeedAfter(ofMillis(100));

    assertThat(bench.run(bench.tree("<Nav moves_robot='false'/>"))).isEqualTo(SUCCESS);

    assertThat(states(twin)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aRejectionIsAFailureThatTheRecoveryCanRead() {
    nav.script().reject(true);
    Tree tree = bench.tree("<Fallback>" + NAV + "<Script code='seen := why'/></Fallback>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(entry(tree, "seen")).isEqualTo("REJECTED");
  }

  @Test
  void aMissingServerIsAFailureAndALateOneGetsNoGoal() {
    Tree tree = bench.tree("<Nav action_name='late' error='{why}' error_msg='{detail}'/>");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    var late = bench.server(Fibonacci.TYPE, "late");
    clock.advance(ofSeconds(1));

    assertThat(entry(tree, "why")).isEqualTo("SERVER_UNAVAILABLE");
    assertThat(entry(tree, "detail")).isEqualTo("/late: no action server was found in 5000 ms");
    assertThat(late.requests(Service.SEND_GOAL)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "IGNORE,UNCONFIRMED",
    "REFUSE,REFUSED",
    "REFUSE_QUIETLY,REFUSED",
    "NEVER_STOP,UNCONFIRMED"
  })
  void anArmThatIgnoresTheCancelEscalatesOnceAndBlocksTheNextGoal(
      OnCancel behavior, HaltOutcome expected) {
    arm.script().onCancel(behavior);
    Tree tree =
        bench.tree(
            """
            <Sequence>
              <ForceSuccess><Timeout msec="100"><Arm/></Timeout></ForceSuccess>
              <Arm name="next" error="{why}"/>
            </Sequence>""");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(clock.elapsed()).isEqualTo(ofMillis(3100));
    clock.advance(Duration.ofMinutes(1));

    assertThat(outcomeOf(tree, "Arm")).isEqualTo(expected);
    assertThat(escalations()).containsExactly(expected);
    assertThat(entry(tree, "why")).isEqualTo("PREVIOUS_GOAL_ACTIVE");
    assertThat(arm.requests(Service.SEND_GOAL)).hasSize(1);
    assertThat(arm.requests(Service.CANCEL_GOAL)).hasSizeLessThan(70);
    arm.goal(0).succeed(Mover.result(0));
    clock.advance(ofMillis(1));
    assertThat(outcomeOf(tree, "Arm")).isEqualTo(FINISHED_FIRST);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void theNodeEndsOnTheTrajectoryThatReplacedTheFirst(Distro distro) {
    arm.script().likeTrajectoryController(distro).succeedAfter(ofSeconds(1));
    Tree tree = running("<Arm order='{n}'/>", "n", 1);

    tree.blackboard().set("n", 2);

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(states(arm)).containsExactly(GoalState.ABORTED, GoalState.SUCCEEDED);
    assertThat(hooks).doesNotContain("Arm.onStop");
  }

  @Test
  void theWaitForAReplacedGoalThatNeverEndsIsBounded() {
    arm.script().onCancel(OnCancel.NEVER_STOP);
    Tree tree = running("<Arm order='{n}'/>", "n", 1);
    tree.blackboard().set("n", 2);
    running(tree);

    arm.goal(1).succeed(Mover.result(0));

    assertThat(timeOf(() -> assertThat(bench.run(tree)).isEqualTo(SUCCESS)))
        .isLessThan(ofMillis(51));
    assertThat(bench.ros().awaitStops())
        .extracting(GoalHandle::id)
        .containsExactly(arm.goal(0).id());
    assertThat(escalations()).containsExactly(UNCONFIRMED);
    bench.expectLeftRunning(arm.goal(0));
  }

  @Test
  void anAbortedGoalsResultIsReadableAndASuccessClearsTheError() {
    nav.script().abortAfter(ofMillis(10), Mover.result(9002));
    Tree tree = bench.tree("<Nav answer='{code}' error='{why}' error_msg='{detail}'/>");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(tree.blackboard().snapshot())
        .containsEntry("code", 9002)
        .containsEntry("why", "ABORTED");

    nav.script().succeedAfter(ofMillis(10));
    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("code", 0, "why", "", "detail", ""));
  }

  @Test
  void timedNodesFollowTheTreesClockAndProtocolWaitsDoNot() {
    AtomicLong simulated = new AtomicLong();
    nav.script().stopAfter(ofSeconds(1));
    arm.freeze();
    Tree tree =
        bench.tree(
            """
            <Parallel>
              <Timeout msec="2000"><Nav/></Timeout>
              <ForceSuccess><Arm server_timeout="300" moves_robot="false" error="{why}"/></ForceSuccess>
            </Parallel>""",
            bench.options().clock(simulated::get));

    assertThat(bench.tickFor(tree, ofSeconds(10))).isEqualTo(RUNNING);
    assertThat(entry(tree, "why")).isEqualTo("ACCEPT_TIMEOUT");

    simulated.set(ofSeconds(1000).toNanos());
    assertThat(timeOf(() -> assertThat(tree.tick()).isEqualTo(FAILURE))).isEqualTo(BUDGET);
    simulated.set(0);
    clock.advance(ofSeconds(1));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
    arm.thaw();
  }
}
