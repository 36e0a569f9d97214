package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.Guard.Standing;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RobotGuardTest extends SupervisionBench {
  private final RobotGuard guard = startGuard();
  private final Run run = start();

  @Test
  void aGoalLeavesOnlyOnceTheGuardHasAcknowledgedIt() {
    lose(packet -> packet.name().equals("/belay_guard/answers"));
    Tree tree = running(tree(run, NAV));
    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();

    lose(packet -> false);
    running(tree);

    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);
    tree.halt();
  }

  @Test
  void aGuardThatNeverAnswersFailsTheGoal() {
    Tree tree = tree(run, NAV);
    lose(packet -> packet.name().equals("/belay_guard/answers"));

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("UNSUPERVISED");
    assertThat(nav.requests(Service.SEND_GOAL)).isEmpty();
  }

  @Test
  void aCutLinkStopsOnlyItsOwnGoalAndTheNodeLearnsWhy() {
    Tree tree = running(tree(run, NAV));
    var neighbours = otherClient().asyncSendGoal(Mover.goalOf(2));
    running(tree);

    run.link().disconnect();
    Duration cut = clock.elapsed();
    assertThat(bench.tickFor(tree, ofSeconds(5))).isEqualTo(Status.RUNNING);

    assertThat(firstCancelAt(nav).minus(cut)).isBetween(ofSeconds(2), ofMillis(2_200));
    assertThat(states(nav)).containsExactly(GoalState.CANCELED, GoalState.EXECUTING);
    run.link().reconnect();
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
    var unused = neighbours.asyncCancel("the test is over");
  }

  @Test
  void aShortCutAndHeavyLossLapseNothing() {
    SplittableRandom random = new SplittableRandom(1);
    Tree tree = running(tree(run, NAV));
    run.link().disconnect();
    bench.tickFor(tree, ofMillis(1_800));
    run.link().reconnect();
    lose(packet -> random.nextInt(5) == 0);

    assertThat(bench.tickFor(tree, Duration.ofMinutes(10))).isEqualTo(Status.RUNNING);

    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
    lose(packet -> false);
    tree.halt();
  }

  @Test
  void aFrozenProcessLearnsOfItWhicheverThreadWakesFirst() {
    Tree tree = running(tree(run, NAV));
    var direct = run.ros().actionClient(Fibonacci.TYPE, "arm").asyncSendGoal(Mover.goalOf(1));
    running(tree);

    run.threads().freeze();
    clock.advance(ofMillis(2_500));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);
    run.threads().thaw(() -> assertThat(tree.tick()).isEqualTo(Status.FAILURE));
    assertThat(entry(tree, "words")).asString().contains("this process did not run");
    assertThat(direct.resultNow())
        .get()
        .extracting("reason")
        .isEqualTo(FailureReason.SUPERVISION_LOST);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRestartedGuardTakesTheGoalAgain(boolean withItsFile) {
    Tree tree = running(tree(run, NAV));
    killGuard();
    if (!withItsFile) {
      guardsGoals.nextRun().drop(nav.goal(0).id());
    }
    bench.tickFor(tree, ofSeconds(3));
    startGuard();
    assertThat(bench.tickFor(tree, ofSeconds(5))).isEqualTo(Status.RUNNING);

    run.link().disconnect();
    bench.tickFor(tree, ofMillis(2_200));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aGuardThatRestartsWhileTheLinkIsCutStillStopsTheGoal() {
    Tree tree = running(tree(run, NAV));
    run.link().disconnect();
    guard.close();
    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);

    startGuard();
    bench.tickFor(tree, ofMillis(2_200));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aRequiredGuardMustBeThereBeforeAGoalAndWhileItRuns() {
    Run strict = start(RosContext.Builder::requireGuard);
    Tree tree = running(tree(strict, NAV));

    guard.close();

    assertThat(bench.tickFor(tree, ofMillis(2_200))).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "why")).isEqualTo("UNSUPERVISED");
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void theEndOfAGoalIsRepeatedUntilTheGuardHasHeardIt() {
    nav.script().succeedAfter(ofMillis(500));
    Tree tree = running(tree(run, NAV));
    Duration until = clock.elapsed().plusSeconds(1);
    lose(
        packet ->
            packet.name().equals("/belay_guard/requests") && clock.elapsed().compareTo(until) < 0);

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    run.ros().close();
    clock.advance(ofSeconds(5));

    assertThat(guardsGoals.ids()).isEmpty();
    assertThat(nav.requests(Service.CANCEL_GOAL)).isEmpty();
  }

  @Test
  void theNextMissionsGoalIsNotTakenForAnInnerGoalOfALapsedOne() {
    nav.script().likeNav2(arm);
    running(tree(run, "<Nav inner_actions='arm'/>"));
    kill(run);
    clock.advance(ofMillis(2_600));
    assertThat(states(arm)).containsExactly(GoalState.CANCELED);

    Tree next = tree(start(builder -> builder.leftovers(LeftoverStore.NONE)), "<Arm/>");

    assertThat(bench.tickFor(next, ofSeconds(5))).isEqualTo(Status.RUNNING);
    next.halt();
  }

  @Test
  void theNodeLearnsWhyAlsoIfTheStatusOvertakesTheResultAndTheGuardsAnswer() {
    Tree tree = running(tree(run, NAV));
    bench
        .network()
        .setLink(
            packet ->
                packet.name().startsWith("/belay_guard")
                    ? Optional.empty()
                    : Optional.of(ofMillis(isStatus(packet) ? 1 : 10)));

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("SUPERVISION_LOST");
    assertThat(hooks).contains("Nav.onStop");
  }

  @Test
  void anAbortIsNotBlamedOnADeadGuard() {
    nav.script().abortAfter(ofSeconds(4));
    Tree tree = running(tree(run, NAV));
    killGuard();

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("ABORTED");
  }

  @Test
  void eachGoalHasItsOwnTreesLease() {
    Tree slow =
        bench.tree(
            "<Arm/>",
            bench.options().service(RosContext.class, run.ros()).tickPeriod(ofSeconds(5)));
    slow.tick();
    running(tree(run, NAV));

    run.threads().freeze();
    clock.advance(ofMillis(2_200));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    assertThat(states(arm)).containsExactly(GoalState.EXECUTING);
    run.threads().thaw(() -> {});
    assertThat(slow.tick()).isEqualTo(Status.RUNNING);
    slow.halt();
  }

  @Test
  void aGuardThatStartsLongAfterAGoalHasEndedSparesAnothersInnerGoal() {
    running(tree(run, "<Nav inner_actions='arm'/>"));
    killGuard();
    kill(run);
    nav.goal(0).succeed(Mover.result(0));
    clock.advance(Duration.ofHours(1));
    var other = bench.ros().actionClient(Fibonacci.TYPE, "arm").asyncSendGoal(Mover.goalOf(2));
    clock.advance(ofSeconds(1));
    lose(packet -> packet.name().startsWith("/belay_guard"));

    startGuard();
    clock.advance(ofSeconds(10));

    assertThat(states(arm)).containsExactly(GoalState.EXECUTING);
    var unused = other.asyncCancel("the test is over");
  }

  @Test
  void aGoalDoesNotOutliveAGuardianThatCannotBeReplaced() {
    AtomicReference<Guard.Standing> standing = new AtomicReference<>(new Guard.Standing.Covered());
    Guard guardian =
        new Guard() {
          @Override
          public void watch(Orphan goal) {}

          @Override
          public void unwatch(GoalId goal) {}

          @Override
          public Standing standing(Orphan goal) {
            return standing.get();
          }
        };
    Tree tree = running(tree(start(builder -> builder.guard(guardian)), NAV));

    standing.set(new Guard.Standing.Refused("no more processes"));

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(entry(tree, "words")).asString().contains("no more processes");
  }
}
