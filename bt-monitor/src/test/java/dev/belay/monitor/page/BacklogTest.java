package dev.belay.monitor.page;

import static dev.belay.monitor.Fixtures.json;
import static dev.belay.monitor.Fixtures.only;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.belay.monitor.Fixtures;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
  private final Backlog backlog = new Backlog(4000);

  private void add(String... lines) {
    for (String line : lines) {
      backlog.add(json("{t: 1, " + line + "}"));
    }
  }

  private void flood() {
    for (int i = 0; i < 500; i++) {
      add(
          "event: status, run: 1, node: 9, from: IDLE, to: SUCCESS",
          "event: goal, goal: g" + i + ", step: submitted",
          "event: goal, goal: g" + i + ", step: finished");
    }
  }

  private List<JsonObject> join() {
    return backlog.fromStart().lines().stream().map(Fixtures::json).toList();
  }

  @Test
  void lateReaderLearnsHowThingsStand() {
    add(
        "event: tree, run: 1",
        "event: status, run: 1, node: 2, from: IDLE, to: RUNNING",
        "event: status, run: 1, node: 2, from: RUNNING, to: FAILURE",
        "event: status, run: 1, node: 2, from: FAILURE, to: IDLE",
        "event: blackboard, run: 1, scope: 0, key: k, value: 1",
        "event: blackboard, run: 1, scope: 0, key: k, value: 2");
    flood();

    List<JsonObject> lines = join();

    assertThat(lines).hasSizeLessThan(150).startsWith(json("{t: 1, event: tree, run: 1}"));
    assertThat(only("status", lines))
        .startsWith(json("{run: 1, node: 2, from: RUNNING, to: FAILURE}"));
    assertThat(only("blackboard", lines))
        .containsExactly(json("{run: 1, scope: 0, key: k, value: 2}"));
    assertThat(only("trimmed", lines)).hasSize(1);
  }

  @Test
  void lateReaderLearnsOfPausesAndOfCleanupsThatLastOrDidNotFinish() {
    add(
        "event: tree, run: 1",
        "event: pause, run: 1, node: 2, pause: 1",
        "event: resume, run: 1, node: 2",
        "event: pause, run: 1, node: 2, pause: 2",
        "event: cleanup, run: 1, node: 3, cleanup: 1",
        "event: cleanup_end, run: 1, node: 3, cleanup: 1, failure: failed",
        "event: cleanup, run: 1, node: 3, cleanup: 2",
        "event: cleanup_end, run: 1, node: 3, cleanup: 2",
        "event: cleanup, run: 1, node: 3, cleanup: 3");
    flood();

    assertThat(join())
        .containsSubsequence(
            json("{t: 1, event: resume, run: 1, node: 2}"),
            json("{t: 1, event: pause, run: 1, node: 2, pause: 2}"),
            json("{t: 1, event: cleanup_end, run: 1, node: 3, cleanup: 1, failure: failed}"),
            json("{t: 1, event: cleanup, run: 1, node: 3, cleanup: 3}"));
  }

  @Test
  void lateReaderLearnsOfTheFirstFailureAndOfTheRobotsMap() {
    add(
        "event: tree, run: 1",
        "event: grid",
        "event: path",
        "event: failure, run: 1, node: 2",
        "event: failure, run: 1, node: 3",
        "event: failure, run: 1, node: 4",
        "event: reason, run: 1, node: 5, message: silent",
        "event: reason, run: 1, node: 5");
    flood();

    assertThat(only("failure", join()))
        .containsExactly(json("{run: 1, node: 2}"), json("{run: 1, node: 4}"));
    assertThat(only("reason", join())).containsExactly(json("{run: 1, node: 5}"));
    assertThat(join()).contains(json("{t: 1, event: grid}"), json("{t: 1, event: path}"));
  }

  @Test
  void goalsThatAreNotOverAreNeverForgotten() {
    add("event: tree, run: 1");
    for (String goal : List.of("running", "doubtful", "canceled")) {
      add("event: goal, step: submitted, goal: " + goal);
    }
    add(
        "event: goal, goal: doubtful, step: stopping",
        "event: goal, goal: doubtful, step: finished",
        "event: goal, goal: doubtful, step: outcome, in_doubt: true",
        "event: goal, goal: canceled, step: stopping",
        "event: goal, goal: canceled, step: outcome, in_doubt: false",
        "event: tree, run: 2");
    flood();

    List<JsonObject> lines = join();

    assertThat(only("tree", lines)).containsExactly(json("{run: 2}"));
    assertThat(only("goal", lines))
        .extracting(line -> line.get("goal").getAsString())
        .contains("running", "doubtful")
        .doesNotContain("canceled");
  }

  @Test
  void readerGetsEachLineOnceUnlessItFallsBehind() throws InterruptedException {
    add("event: tree, run: 1");
    long next = backlog.fromStart().next();
    add("event: pose, x: 1", "event: pose, x: 2");
    backlog.setTime(7);

    assertThat(backlog.await(next, Duration.ZERO).orElseThrow().lines())
        .map(Fixtures::json)
        .containsExactly(
            json("{t: 1, event: pose, x: 1}"),
            json("{t: 1, event: pose, x: 2}"),
            json("{t: 7, event: now}"));
    flood();
    assertThat(backlog.await(next, Duration.ZERO)).isEmpty();
  }
}
