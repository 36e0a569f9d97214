package dev.belay.mission;

import static dev.belay.mission.Site.HASTY;
import static dev.belay.mission.Site.NOTHING;
import static dev.belay.mission.Site.WORK;
import static dev.belay.mission.Site.endOf;
import static dev.belay.mission.Site.obey;
import static dev.belay.mission.Site.until;
import static dev.belay.mission.Site.waits;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeConfig;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.mission.TreeServer.WhenBusy;
import dev.belay.mission.operator.Answer;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.ros2.RosActionNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Missions that come while another runs. */
class MissionQueueTest {
  private static final String TIDY =
      "<TryFinally timeout='600000'>" + WORK + WORK.replace("{payload}", "99") + "</TryFinally>";

  @RegisterExtension final Site site = new Site();

  @Test
  void missionsWaitInOrderUpToTheLimit() throws Exception {
    site.serve(WhenBusy.QUEUE);
    var first = site.send("Work", 1);
    var second = site.send("Work", 2);
    var third = site.send("Work", 3);

    assertThat(endOf(site.send("Work", 4))).startsWith("REJECTED");
    waits(second, "number 1 in the queue; mission Work (" + first.id().toString().substring(0, 8));
    waits(third, "number 2 in the queue");

    site.robotGets(1).abort(NOTHING);
    waits(third, "number 1 in the queue");
    site.robotGets(2).succeed(NOTHING);
    site.robotGets(3).succeed(NOTHING);
    assertThat(Stream.of(first, second, third).map(Site::endOf))
        .map(end -> end.split(":", -1)[0])
        .containsExactly("ABORTED", "SUCCEEDED", "SUCCEEDED");
  }

  @Test
  void aWaitingMissionThatIsCancelledNeverStartsAndFreesItsPlace() throws Exception {
    site.serve(WhenBusy.QUEUE);
    site.send("Work", 1);
    var second = site.send("Work", 2);
    site.send("Work", 3);

    assertThat(site.remote.cancel(second.id()).state()).isEqualTo(State.CANCELED);
    assertThat(endOf(second)).isEqualTo("CANCELED: the mission did not start: it was cancelled");
    assertThat(site.send("Work", 4).wasAccepted()).isTrue();
    site.robotGets(1).succeed(NOTHING);
    site.robotGets(3).succeed(NOTHING);
    site.robotGets(4).succeed(NOTHING);
  }

  @Test
  void cancellingAllStartsNoneOfThoseThatWait() throws Exception {
    site.serve(WhenBusy.QUEUE);
    site.send("Work", 1);
    site.send("Work", 2);
    site.send("Work", 3);
    obey(site.robotGets(1));

    assertThat(site.remote.cancelAll())
        .extracting(MissionStatus::state)
        .containsExactly(State.CANCELED, State.CANCELED, State.CANCELED);
    assertThat(site.progress).filteredOn(line -> line.endsWith("starts")).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"QUEUE", "PREEMPT"})
  void aGoalThatCannotRunNeitherWaitsNorPreempts(WhenBusy whenBusy) throws Exception {
    site.serve(whenBusy);
    var first = site.send("Work", 1);
    var running = site.robotGets(1);

    assertThat(endOf(site.send("Wrok", 2))).startsWith("ABORTED: there is no tree \"Wrok\"");
    assertThat(endOf(site.send("Work", "two"))).startsWith("ABORTED").contains("{payload}");

    running.succeed(NOTHING);
    assertThat(endOf(first)).startsWith("SUCCEEDED");
  }

  @Test
  void theNewestMissionPreemptsAndStartsOnlyAfterTheOldOnesGoalAndCleanup() throws Exception {
    site.trees.put("Tidy", TIDY);
    site.serve(WhenBusy.PREEMPT);
    var first = site.send("Tidy", 1);
    var work = site.robotGets(1);

    var second = site.send("Work", 2);
    work.cancelRequest().toCompletableFuture().get();
    waits(second, "mission Tidy");
    work.canceled(NOTHING);
    var cleanup = site.robotGets(99);
    var third = site.send("Work", 3);
    assertThat(endOf(second))
        .matches("ABORTED: the mission did not start: mission Work .* preempted it");
    waits(third, "mission Tidy");
    assertThat(site.progress).doesNotContain("mission Work starts");

    cleanup.succeed(NOTHING);
    site.robotGets(3).succeed(NOTHING);
    assertThat(endOf(first))
        .matches("ABORTED: the tree was halted by mission Work .*, which preempted it");
    assertThat(endOf(third)).startsWith("SUCCEEDED");
  }

  @Test
  void aPauseOutlastsItsMissionAndHoldsTheQueue() throws Exception {
    site.serve(WhenBusy.QUEUE);
    var first = site.send("Work", 1);
    var second = site.send("Work", 2);
    obey(site.robotGets(1));

    assertThat(site.remote.pause().success()).isTrue();
    site.remote.cancel(first.id());
    // With no mission running, a third takes the last place.
    waits(site.send("Work", 3), "number 2 in the queue; the server is paused");
    waits(second, "the server is paused");
    assertThat(endOf(site.send("Work", 4))).startsWith("REJECTED");
    assertThat(site.robotHad()).containsExactly(1);

    assertThat(site.remote.resume()).isEqualTo(new Answer(true, "resumed"));
    site.robotGets(2);
  }

  @Test
  void aPausedMissionIsPreemptedOnlyAtTheResumeAndDoesNotSetOffAgain() throws Exception {
    site.trees.put(
        "Tidy", TIDY.replace("goal.order='{payload}'", "goal.order='{payload}' resumable='true'"));
    site.serve(WhenBusy.PREEMPT);
    site.send("Tidy", 1);
    obey(site.robotGets(1));
    assertThat(site.remote.pause().success()).isTrue();

    waits(site.send("Work", 2), "the server is paused");
    assertThat(site.node.status().openMissions())
        .extracting(MissionStatus::state)
        .containsExactly(State.PAUSED, State.WAITING);

    assertThat(site.remote.resume().success()).isTrue();
    site.robotGets(99).succeed(NOTHING);
    site.robotGets(2);
  }

  @Test
  void aServerThatRejectsKeepsNoPause() throws Exception {
    site.serve(WhenBusy.REJECT);
    assertThat(site.remote.pause()).isEqualTo(new Answer(false, "no mission is running"));

    site.send("Work", 1);
    site.robotGets(1);
    assertThat(endOf(site.send("Work", 2))).startsWith("REJECTED");
  }

  @ParameterizedTest
  @CsvSource({"QUEUE, true", "QUEUE, false", "PREEMPT, true"})
  void aDoubtHoldsTheNextMissionUntilItsReleaseOrAProof(WhenBusy whenBusy, boolean released)
      throws Exception {
    site.trees.put("Hasty", HASTY);
    site.serve(whenBusy);
    var first = site.send("Hasty", 1);
    var deaf = site.robotGets(1);
    var second = site.send("Work", 2);

    assertThat(site.remote.cancel(first.id()).state()).isEqualTo(State.IN_DOUBT);
    waits(second, "may still be running");
    assertThat(site.remote.status().doubts())
        .extracting(BelayStatus.Doubt::id)
        .containsExactly(deaf.id().toString());
    assertThat(site.remote.pause().success()).isFalse();
    assertThat(site.remote.resume().message())
        .contains("no mission starts", "may still be running");
    assertThat(site.progress).doesNotContain("mission Work starts");

    if (released) {
      assertThat(site.remote.release(deaf.id().toString().substring(0, 8)).success()).isTrue();
    } else {
      deaf.canceled(NOTHING);
    }

    site.robotGets(2);
    MissionStatus end = site.node.status().missions().get(0);
    assertThat(end.state()).isEqualTo(State.CANCELED);
    assertThat(end.detail().contains("was released with no proof")).isEqualTo(released);
    assertThat(site.node.status().doubts()).isEmpty();
  }

  @Test
  void onlyAGoalInDoubtIsReleasedAndOnlyByItsId() throws Exception {
    site.trees.put("Hasty", HASTY);
    site.serve(WhenBusy.REJECT);
    var mission = site.send("Hasty", 1);
    String id = site.robotGets(1).id().toString();
    assertThat(site.remote.release(id))
        .isEqualTo(new Answer(false, "no goal " + id + " is in doubt"));
    site.remote.cancel(mission.id());

    for (String wrong : List.of("", "all", id.substring(0, 7), id + "0", mission.id().toString())) {
      Answer answer = site.remote.release(wrong);
      assertThat(answer.success()).as(wrong).isFalse();
      assertThat(answer.message()).contains("goal " + id.substring(0, 8) + " of work on /work");
    }
    assertThat(site.node.status().doubts()).hasSize(1);
    assertThat(site.remote.release(id.toUpperCase(Locale.ROOT)).success()).isTrue();
    until(() -> !mission.isLive());
  }

  @Test
  void anUnfinishedCleanupHoldsTheQueueUntilAResumeOfItsOwn() throws Exception {
    site.trees.put("Tidy", TIDY);
    site.serve(WhenBusy.QUEUE);
    site.send("Tidy", 1);
    var second = site.send("Work", 2);
    site.robotGets(1).succeed(NOTHING);
    site.robotGets(99).abort(NOTHING);
    waits(second, "the cleanup of TryFinally");

    site.remote.pause();
    assertThat(site.remote.resume().message()).contains("no mission starts", "the cleanup of");
    assertThat(site.node.status().server().orElseThrow().trouble()).isPresent();
    assertThat(site.progress).doesNotContain("mission Work starts");

    assertThat(site.remote.resume()).isEqualTo(new Answer(true, "resumed"));
    site.robotGets(2);
  }

  /** Makes the robot safe with the goal 99. */
  private static final class Careful
      extends RosActionNode<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> {
    Careful(NodeConfig config) {
      super(config, Fibonacci.TYPE, "/work");
    }

    @Override
    protected Fibonacci.Goal goal() {
      return new Fibonacci.Goal(1);
    }

    @Override
    protected void onStop() {
      sendStopGoal(new Fibonacci.Goal(99));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopGoalThatFailsHoldsTheQueue(boolean fails) throws Exception {
    site.trees.put("Careful", "<Careful stop_timeout='600000'/>");
    site.serve(WhenBusy.PREEMPT, RosActionNode.type("Careful", Careful::new));
    site.send("Careful", "");
    obey(site.robotGets(1));
    until(() -> site.node.ros().liveGoals().get(0).wasAccepted());
    var second = site.send("Work", 2);

    if (fails) {
      site.robotGets(99).abort(NOTHING);
      waits(second, "did not finish");
      site.remote.resume();
    } else {
      site.robotGets(99).succeed(NOTHING);
    }
    site.robotGets(2);
  }

  @Test
  void aShutdownAbortsTheMissionsThatWaitAndTakesNoMore() throws Exception {
    site.serve(WhenBusy.QUEUE);
    var first = site.send("Work", 1);
    var second = site.send("Work", 2);
    var work = site.robotGets(1);

    Thread closer = new Thread(site.node::close);
    closer.start();
    work.cancelRequest().toCompletableFuture().get();
    assertThat(endOf(site.send("Work", 3))).startsWith("REJECTED");
    assertThat(endOf(second))
        .isEqualTo("ABORTED: the mission did not start: its server is shutting down");
    work.canceled(NOTHING);
    closer.join();

    assertThat(endOf(first)).isEqualTo("ABORTED: the tree was halted by its server");
    assertThat(site.robotHad()).containsExactly(1);
  }
}
