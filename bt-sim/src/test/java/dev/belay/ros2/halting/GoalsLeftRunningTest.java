package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.IDLE;
import static dev.belay.core.Status.SUCCESS;
import static dev.belay.ros2.action.HaltOutcome.CANCELED;
import static dev.belay.ros2.action.HaltOutcome.NEVER_STARTED;
import static dev.belay.ros2.action.HaltOutcome.UNCONFIRMED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.NodeKind;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Threshold;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.Trees;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users have reported of other libraries: ways to leave a goal running. */
class GoalsLeftRunningTest extends HaltingBench {
  @Test
  void aHaltBeforeTheAcceptanceCancelsBeforeTheTickReturns() {
    nav.script().acceptAfter(ofMillis(30));
    Tree tree = bench.tree("<Parallel success_count='1'><Nav/><SucceedOn/></Parallel>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
    assertThat(clock.elapsed()).isLessThan(ofMillis(32));
  }

  @Test
  void aGoalHaltedInTheTickThatStartedItIsNeverSent() {
    Tree tree = bench.tree("<Parallel success_count='1'><Nav/><AlwaysSuccess/></Parallel>");

    assertThat(tree.tick()).isEqualTo(SUCCESS);
    clock.advance(ofSeconds(10));

    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(NEVER_STARTED);
    assertThat(hooks).containsExactly("Nav.goal", "Nav.afterHalted");
  }

  @Test
  void anAcceptanceAfterTheBudgetIsCancelledAtOnce() {
    nav.script().acceptAfter(ofMillis(777));
    Tree tree = running("<Nav/>");

    assertThat(timeOf(tree::halt)).isEqualTo(BUDGET);
    clock.advance(ofSeconds(1));

    assertThat(nav.goal(0).cancelledAt().orElseThrow().minus(nav.goal(0).startedAt()))
        .isLessThan(ofMillis(1));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anUnacknowledgedGoalIsCancelledByItsIdBeforeTheRecoveryStarts(boolean dropped) {
    lose(HaltingBench::isStatus);
    if (dropped) {
      nav.dropReplies(Service.SEND_GOAL, 1);
    } else {
      nav.delayReplies(Service.SEND_GOAL, ofSeconds(20));
    }
    nav.script().stopAfter(ofMillis(300));
    arm.script().succeedAfter(ofMillis(10));
    Tree tree = bench.tree("<Fallback><Nav error='{why}'/><Arm/></Fallback>");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);

    assertThat(entry(tree, "why")).isEqualTo("ACCEPT_TIMEOUT");
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(arm.goal(0).startedAt()).isGreaterThan(nav.goal(0).endedAt().orElseThrow());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/status", "/feedback"})
  void statusOrFeedbackAloneCountsAsAcceptance(String heard) {
    lose(packet -> packet.kind() == Link.Kind.TOPIC && !packet.name().endsWith(heard));
    nav.dropReplies(Service.SEND_GOAL, 1);
    nav.script().feedbackEvery(ofSeconds(1), Mover.feedback(1)).succeedAfter(ofSeconds(20));

    assertThat(bench.run(bench.tree("<Nav/>"))).isEqualTo(SUCCESS);

    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
  }

  @Test
  void aFreezeDuringAnUpdateEndsBothGoalsAndNobodyElses() {
    otherClient().asyncSendGoal(Mover.goalOf(99));
    Tree tree = running("<Nav order='{n}' server_timeout='500' error='{why}'/>", "n", 1);

    nav.freeze();
    tree.blackboard().set("n", 2);
    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    clock.advance(ofSeconds(1));
    nav.thaw();
    clock.advance(ofSeconds(1));

    assertThat(entry(tree, "why")).isEqualTo("ACCEPT_TIMEOUT");
    assertThat(nav.goals()).extracting(goal -> goal.goal().order()).containsExactly(99, 1, 2);
    assertThat(states(nav))
        .containsExactly(GoalState.EXECUTING, GoalState.CANCELED, GoalState.CANCELED);
    bench.expectLeftRunning(nav.goal(0));
  }

  @Test
  void anUnconfirmedHaltIsReadableFromCodeAndFromTheTree() {
    Tree tree =
        running(
            """
            <Sequence>
              <ForceSuccess><Timeout msec="200"><Nav/></Timeout></ForceSuccess>
              <WaitForGoalsToStop error="{why}" error_msg="{detail}"/>
            </Sequence>""");
    nav.freeze();

    assertThat(bench.run(tree)).isEqualTo(FAILURE);

    assertThat(outcomeOf(tree, "Nav")).isEqualTo(UNCONFIRMED);
    assertThat(entry(tree, "why")).isEqualTo("PREVIOUS_GOAL_ACTIVE");
    assertThat((String) entry(tree, "detail")).contains("/nav", "UNCONFIRMED");
    assertThat(escalations()).containsExactly(UNCONFIRMED);
    nav.thaw();
    clock.advance(ofMillis(1));
    assertThat(outcomeOf(tree, "Nav")).isEqualTo(CANCELED);
  }

  static Stream<String> parents() {
    return Stream.of(
        "<Sequence>%s</Sequence>",
        "<AsyncSequence>%s</AsyncSequence>",
        "<SequenceWithMemory>%s</SequenceWithMemory>",
        "<ReactiveSequence>%s</ReactiveSequence>",
        "<Fallback>%s</Fallback>",
        "<AsyncFallback>%s</AsyncFallback>",
        "<ReactiveFallback>%s</ReactiveFallback>",
        "<Parallel>%s</Parallel>",
        "<ParallelAll>%s</ParallelAll>",
        "<IfThenElse><AlwaysSuccess/>%s</IfThenElse>",
        "<WhileDoElse><AlwaysSuccess/>%s</WhileDoElse>",
        "<TryCatch>%s<AlwaysSuccess/></TryCatch>",
        "<TryFinally>%s<AlwaysSuccess/></TryFinally>",
        "<PauseWhen><AlwaysFailure/>%s</PauseWhen>",
        "<ForEach items='a'>%s</ForEach>",
        "<WaitUntil>%s</WaitUntil>",
        switchOf(2),
        switchOf(3),
        switchOf(4),
        switchOf(5),
        switchOf(6),
        "<Inverter>%s</Inverter>",
        "<ForceSuccess>%s</ForceSuccess>",
        "<ForceFailure>%s</ForceFailure>",
        "<Repeat num_cycles='3'>%s</Repeat>",
        "<RetryUntilSuccessful num_attempts='3'>%s</RetryUntilSuccessful>",
        "<KeepRunningUntilFailure>%s</KeepRunningUntilFailure>",
        "<Timeout msec='9000'>%s</Timeout>",
        "<Delay delay_msec='1'>%s</Delay>",
        "<RunOnce>%s</RunOnce>",
        "<Precondition if='true'>%s</Precondition>",
        "<LoopInt queue='1;2'>%s</LoopInt>",
        "<LoopDouble queue='1;2'>%s</LoopDouble>",
        "<LoopBool queue='true;false'>%s</LoopBool>",
        "<LoopString queue='a;b'>%s</LoopString>",
        "<SkipUnlessUpdated entry='{halts}'>%s</SkipUnlessUpdated>",
        "<WaitValueUpdate entry='{halts}'>%s</WaitValueUpdate>");
  }

  private static String switchOf(int cases) {
    String ports =
        IntStream.rangeClosed(1, cases)
            .mapToObj(i -> " case_" + i + "='" + i + "'")
            .collect(Collectors.joining());
    String children = "<AlwaysSuccess/>".repeat(cases);
    return "<Switch"
        + cases
        + " variable='{halts}'"
        + ports
        + ">"
        + children
        + "%s</Switch"
        + cases
        + ">";
  }

  @ParameterizedTest
  @MethodSource("parents")
  void everyParentPassesAHaltDown(String parent) {
    String branch = parent.replace("%s", "<Nav _onHalted='halts += 1'/>");
    Tree tree =
        bench.tree(
            "<Parallel>" + branch + "<FailOn tick='5'/></Parallel>",
            bench.options().set("halts", 0));

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    tree.halt();

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(tree.blackboard().get("halts", Integer.class)).contains(1);
  }

  @Test
  void theListOfParentsHasEveryBuiltInOne() {
    List<String> covered = parents().map(xml -> xml.split("[<> ]", -1)[1]).toList();

    assertThat(new NodeRegistry().types())
        .filteredOn(type -> type.kind() == NodeKind.CONTROL || type.kind() == NodeKind.DECORATOR)
        .extracting(NodeType::id)
        .containsExactlyInAnyOrderElementsOf(covered);
  }

  @Test
  void aSubtreePassesAHaltDown() {
    Tree tree =
        bench.tree(
            Trees.parallel(
                Threshold.all(),
                Threshold.one(),
                Trees.subtree("Drive", Trees.node("Nav")),
                Trees.node("FailOn")));

    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void anExceptionCancelsEveryGoalAndNamesItsNode() {
    List<String> seen = new ArrayList<>();
    TreeObserver observer =
        new TreeObserver() {
          @Override
          public void onHalt(Node node, HaltCause cause, int order) {
            seen.add(node.config().name() + " " + cause.kind());
          }
        };
    Tree tree =
        bench.tree(
            "<Parallel><Nav/><Arm/><ThrowOn name='faulty' tick='3'/></Parallel>",
            bench.options().observer(observer));

    assertThatThrownBy(() -> bench.run(tree))
        .isInstanceOf(TickException.class)
        .hasMessageContaining("faulty");

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    assertThat(seen).startsWith("Nav ERROR", "Arm ERROR");
    assertThat(tree.root().status()).isEqualTo(IDLE);
  }

  @Test
  void aHaltHookThatThrowsStopsNothing() {
    Tree tree = bench.tree("<Parallel><Nav throw_in='onStop'/><Arm/><FailOn/></Parallel>");

    assertThat(bench.run(tree)).isEqualTo(FAILURE);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"onWaiting", "onFeedback"})
  void aNodeWhoseOwnHookThrowsCancelsItsGoal(String hook) {
    nav.script().feedbackEvery(ofMillis(5), Mover.feedback(1));
    Tree tree = bench.tree("<Nav throw_in='" + hook + "'/>");

    assertThatThrownBy(() -> bench.run(tree)).hasMessageContaining(hook);

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }
}
