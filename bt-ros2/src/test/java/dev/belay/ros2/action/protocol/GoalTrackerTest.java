package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.transport.Peer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state machine alone. Whole trees against servers are in the integration tests. */
class GoalTrackerTest {
  private static final SendOptions OPTIONS = SendOptions.stoppingWithin(ofSeconds(3));
  private static final Peer FIRST = new Peer("first");
  private static final Peer SECOND = new Peer("second");

  private final List<Command> commands = new ArrayList<>();
  private final GoalTracker tracker = new GoalTracker(commands::add, goal -> null);
  private long ids;

  private void match(Peer... servers) {
    Set<Peer> peers = Set.copyOf(List.of(servers));
    tracker.servers(peers, peers, 0);
  }

  private FollowedGoal submit() {
    FollowedGoal goal = tracker.submit(new GoalId(0, ++ids), OPTIONS, 0);
    tracker.advance(0);
    return goal;
  }

  private List<FailureReason> failures() {
    List<FailureReason> reasons = new ArrayList<>();
    for (Command command : commands) {
      if (command instanceof Command.Tell report
          && report.event() instanceof GoalEvent.Finished finished
          && finished.result() instanceof GoalResult.Failed<?> failed) {
        reasons.add(failed.reason());
      }
    }
    return reasons;
  }

  @Test
  void aGoalIsGuardedBeforeItLeaves() {
    match(FIRST);

    GoalId id = submit().id;

    assertThat(commands)
        .containsSubsequence(new Command.Enter(id, Stage.WAITING), new Command.SendGoal(id));
  }

  @ParameterizedTest
  @CsvSource({"true,false", "false,false", "true,true", "false,true"})
  void case24_twoAnswersToOneGoalGiveAWarning(boolean firstAccepts, boolean anonymous) {
    Peer first = anonymous ? Peer.ANONYMOUS : FIRST;
    Peer second = anonymous ? Peer.ANONYMOUS : SECOND;
    match(first, second);
    GoalId id = submit().id;

    tracker.goalReply(first, id, firstAccepts, 1);
    tracker.advance(1);
    assertThat(commands).doesNotContain(new Command.WarnOfSecondServer());
    tracker.goalReply(second, id, !firstAccepts, 2);

    assertThat(commands).contains(new Command.WarnOfSecondServer());
  }

  @Test
  void aRefusedServerGetsNothing() {
    tracker.setObstacle(
        new Readiness.Refused(FailureReason.SERVER_UNAVAILABLE, "its vendor is unknown"));
    tracker.servers(Set.of(FIRST), Set.of(FIRST), 0);

    submit();

    assertThat(commands).noneMatch(Command.SendGoal.class::isInstance);
    assertThat(failures()).containsExactly(FailureReason.SERVER_UNAVAILABLE);
  }

  @Test
  void aServerThatLacksAnEndpointGetsNoGoalYet() {
    tracker.servers(Set.of(FIRST), Set.of(), 0);
    GoalId id = submit().id;
    assertThat(commands).doesNotContain(new Command.SendGoal(id));

    match(FIRST);
    tracker.advance(0);

    assertThat(commands).containsOnlyOnce(new Command.SendGoal(id));
  }

  @Test
  void silenceIsMetWithCancelsThatBackOffToOneASecond() {
    match(FIRST);
    FollowedGoal goal = submit();
    tracker.stop(goal, "test", 0);
    List<Long> sentAtMillis = new ArrayList<>();

    for (long now = 0; now < 4 * Nanos.SECOND; ) {
      long next = tracker.advance(now);
      if (commands.remove(new Command.SendCancel(goal.id))) {
        sentAtMillis.add(now / Nanos.MILLI);
      }
      now = next;
    }

    assertThat(sentAtMillis).containsExactly(0L, 100L, 300L, 700L, 1500L, 2500L, 3500L);
  }

  @Test
  void aGoalPastTheLimitFailsAtOnce() {
    for (int i = 0; i < GoalTracker.MOST_GOALS; i++) {
      submit();
    }
    assertThat(failures()).isEmpty();

    submit();

    assertThat(failures()).containsExactly(FailureReason.SERVER_UNAVAILABLE);
  }

  @Test
  void stoppedGoalsWhoseResultsAreSlowLeaveRoomForNewOnes() {
    match(FIRST);

    for (int i = 0; i <= GoalTracker.MOST_GOALS; i++) {
      FollowedGoal goal = submit();
      tracker.stop(goal, "test", 0);
      tracker.status(FIRST, Map.of(goal.id, GoalState.CANCELED), 0);
      tracker.advance(0);
    }

    assertThat(commands).filteredOn(Command.SendGoal.class::isInstance).hasSize(1025);
    assertThat(failures()).containsExactly(FailureReason.RESULT_LOST);
  }

  @Test
  void theWatchListIsBounded() {
    match(FIRST);

    for (int i = 0; i < 300; i++) {
      tracker.goalReply(FIRST, submit().id, false, 0);
      tracker.advance(0);
    }

    assertThat(commands).filteredOn(Command.Forget.class::isInstance).hasSize(300 - 256);
  }
}
