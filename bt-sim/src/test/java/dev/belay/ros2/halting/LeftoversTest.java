package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ServerScript.OnCancel;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The next start stops what a run left, when no guardian or guard did. */
class LeftoversTest extends SupervisionBench {
  private static final String ARM = "<Arm error='{why}'/>";

  private void killInMidGoal(String xml) {
    Run run = start();
    running(tree(run, xml));
    kill(run);
  }

  @Test
  void theFirstGoalWaitsForTheLeftoverToStop() {
    nav.script().stopAfter(ofSeconds(1));
    arm.script().succeedAfter(ofMillis(10));
    killInMidGoal(NAV);
    Run next = start();
    var direct = next.ros().actionClient(Fibonacci.TYPE, "arm").asyncSendGoal(Mover.goalOf(1));

    assertThat(bench.run(tree(next, ARM))).isEqualTo(Status.SUCCESS);

    assertThat(direct.wasAccepted()).isTrue();
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(arm.goal(0).startedAt()).isGreaterThan(nav.goal(0).endedAt().orElseThrow());
    assertThat(leftovers.ids()).isEmpty();
  }

  @Test
  void aLeftoverInDoubtHoldsGoalsAlsoOfTheStartAfterThatUntilItIsReleased() {
    nav.script().likeRclpy();
    arm.script().succeedAfter(ofMillis(10));
    killInMidGoal(NAV);
    bench.expectLeftRunning(nav.goal(0));
    assertThat(start().ros().shutDown())
        .singleElement()
        .extracting(GoalHandle::id)
        .isEqualTo(nav.goal(0).id());

    Run third = start();
    Tree tree = tree(third, ARM);

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("PREVIOUS_GOAL_ACTIVE");
    clock.advance(Duration.ZERO);
    assertThat(escalated).containsExactly(HaltOutcome.REFUSED, HaltOutcome.REFUSED);
    assertThat(bench.run(tree(third, "<Arm wait_for_stop='false'/>"))).isEqualTo(Status.SUCCESS);
    third.ros().liveGoals().forEach(GoalHandle::release);
    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void oneWhoseServerIsAwayHoldsNothingAfterDiscoveryTimeoutAndIsCancelledWhenItAppears() {
    arm.script().succeedAfter(ofMillis(10));
    killInMidGoal(NAV);
    nav.transport().disconnect();
    clock.advance(InMemoryNetwork.LEASE);
    Tree tree = tree(start(), ARM);

    assertThat(timeOf(() -> assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS)))
        .isBetween(ofSeconds(5), ofMillis(5_100));

    assertThat(escalated).isEmpty();
    nav.transport().reconnect();
    clock.advance(ofMillis(10));
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aRequestThatWasStillUnansweredIsWaitedFor() {
    nav.script().acceptAfter(ofMillis(4_500));
    arm.script().succeedAfter(ofMillis(10));
    killInMidGoal(NAV);

    assertThat(bench.run(tree(start(), ARM))).isEqualTo(Status.SUCCESS);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void afterTheRobotHasRestartedOnlyTheFirstStartWaits() {
    arm.script().succeedAfter(ofMillis(10));
    killInMidGoal(NAV);
    nav.restart();
    clock.advance(Duration.ofMinutes(1));
    Run second = start();
    assertThat(bench.run(tree(second, ARM))).isEqualTo(Status.SUCCESS);
    second.ros().close();

    Tree tree = tree(start(), ARM);

    assertThat(timeOf(() -> assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS)))
        .isLessThan(ofMillis(50));
  }

  @Test
  void aGoalOfAFrozenServerThatHadASuccessorIsCancelledByTheNextStartWhenItWakes() {
    Run first = start();
    Tree tree = running(tree(first, NAV));
    nav.transport().disconnect();
    bench.server(Fibonacci.TYPE, "nav");
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(first.ros().shutDown()).isEmpty();
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(HaltOutcome.SERVER_RESTARTED);
    clock.advance(InMemoryNetwork.LEASE);
    start();
    clock.advance(ofSeconds(20));
    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);

    nav.transport().reconnect();
    clock.advance(ofSeconds(1));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void innerGoalsAreCancelledOnlyIfTheLeftoverStillRuns(boolean stillRuns) {
    killInMidGoal("<Nav inner_actions='arm'/>");
    if (!stillRuns) {
      nav.goal(0).succeed(Mover.result(0));
    }
    clock.advance(ofSeconds(6));
    var other = bench.ros().actionClient(Fibonacci.TYPE, "arm").asyncSendGoal(Mover.goalOf(2));
    clock.advance(ofSeconds(1));

    start();
    clock.advance(ofSeconds(10));

    assertThat(states(arm)).containsExactly(stillRuns ? GoalState.CANCELED : GoalState.EXECUTING);
    var unused = other.asyncCancel("the test is over");
  }

  /** A relay such as {@code belay serve}: each of its goals runs one on nav. */
  private Run startRelay() {
    Run relay = start();
    relay
        .ros()
        .actionServer(
            ExecuteTree.TYPE,
            "mission",
            goal -> relay.ros().actionClient(Fibonacci.TYPE, "nav").asyncSendGoal(Mover.goalOf(1)));
    return relay;
  }

  @Test
  void aRestartedServerCallsNoGoalUnknownUntilItsLeftoversHaveEnded() {
    nav.script().onCancel(OnCancel.NEVER_STOP);
    Run first = startRelay();
    var mission =
        bench
            .ros()
            .actionClient(ExecuteTree.TYPE, "mission")
            .asyncSendGoal(new ExecuteTree.Goal("Any", ""));
    clock.advance(ofSeconds(1));
    kill(first);

    startRelay();
    clock.advance(ofSeconds(60));
    assertThat(mission.isInDoubt()).isTrue();

    nav.goal(0).canceled(Mover.result(0));
    clock.advance(ofSeconds(2));
    assertThat(mission.haltOutcome()).contains(HaltOutcome.SERVER_RESTARTED);
  }

  @Test
  void theSuccessorOfAMissionsFrozenServerDoesNotSpeakForItAtOnce() {
    var frozen = bench.server(ExecuteTree.TYPE, "mission");
    var mission =
        bench
            .ros()
            .actionClient(ExecuteTree.TYPE, "mission")
            .asyncSendGoal(new ExecuteTree.Goal("Any", ""));
    clock.advance(ofSeconds(1));
    frozen.kill();

    bench.server(ExecuteTree.TYPE, "mission");
    clock.advance(InMemoryNetwork.LEASE.minusSeconds(1));
    assertThat(mission.isInDoubt()).isTrue();

    clock.advance(ofSeconds(3));
    assertThat(mission.isLive()).isFalse();
  }
}
