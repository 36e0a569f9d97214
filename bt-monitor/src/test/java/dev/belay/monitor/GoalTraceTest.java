package dev.belay.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.msg.Distro;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ServerScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GoalTraceTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  private final Scene scene = new Scene(bench);
  @TempDir Path folder;

  private Tree startMission() throws IOException {
    Monitor monitor = Monitor.builder().ros(bench.ros()).trace(folder.resolve("run.jsonl")).start();
    Tree tree = scene.mission();
    monitor.watch(tree);
    bench.tickFor(tree, ofSeconds(1));
    return tree;
  }

  /** Shuts down, and returns the first halt's line and then the lines of its goal. */
  private List<JsonObject> firstHaltAndItsGoal() throws IOException {
    bench.ros().close();
    List<JsonObject> lines =
        Files.readAllLines(folder.resolve("run.jsonl")).stream()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .toList();
    JsonObject halt = lines.stream().filter(line -> line.has("halt")).findFirst().orElseThrow();
    var id = halt.getAsJsonArray("goals").get(0);
    return Stream.concat(
            Stream.of(halt), lines.stream().filter(line -> id.equals(line.get("goal"))))
        .toList();
  }

  private static JsonObject step(List<JsonObject> lines, String step) {
    return lines.stream()
        .skip(1)
        .filter(line -> line.get("step").getAsString().equals(step))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void haltLeadsToItsGoalsLifeAndTimes() throws IOException {
    scene.spill(startMission());

    List<JsonObject> lines = firstHaltAndItsGoal();

    long halted = lines.get(0).get("t").getAsLong();
    assertThat(lines.subList(1, lines.size()))
        .extracting(line -> line.get("step").getAsString())
        .containsSubsequence(
            "submitted",
            "sent",
            "accepted",
            "stopping",
            "cancel_sent",
            "cancel_acknowledged",
            "outcome");
    assertThat(step(lines, "submitted").toString())
        .contains("\"run\":1,\"node\":4", "\"action\":\"/base\"", "\"target_yaw\":1.5");
    assertThat(step(lines, "feedback").get("value"))
        .hasToString("{\"angular_distance_traveled\":0.75}");
    assertThat(step(lines, "cancel_sent").get("t").getAsLong()).isEqualTo(halted);
    assertThat(step(lines, "outcome").get("t").getAsLong() - halted).isBetween(200_000L, 201_000L);
    assertThat(step(lines, "outcome").toString())
        .contains("\"outcome\":\"CANCELED\",\"in_doubt\":false");
  }

  @Test
  void shutdownIsRecordedUpToTheLastOutcome() throws IOException {
    scene.base.script().onCancel(ServerScript.OnCancel.REFUSE);
    startMission();
    bench.expectLeftRunning(scene.base.goal(0));

    List<JsonObject> lines = firstHaltAndItsGoal();

    assertThat(lines.get(0).get("kind").getAsString()).isEqualTo("CLOSE");
    assertThat(step(lines, "outcome").toString())
        .contains("\"outcome\":\"REFUSED\",\"in_doubt\":true");
  }

  @Test
  void aGoalThatWasStoppingBeforeTheTraceBeganIsInIt() throws IOException {
    var early =
        bench.ros().actionClient(Spin.TYPE, "base").asyncSendGoal(Spin.Goal.builder().build());
    bench.clock().advance(ofMillis(10));
    var unused = early.asyncCancel("it is left over");

    startMission();
    bench.ros().close();

    assertThat(Files.readAllLines(folder.resolve("run.jsonl")))
        .filteredOn(line -> line.contains(early.id().toString()))
        .asString()
        .containsSubsequence(
            "submitted", "the application", "it is left over", "\"outcome\":\"CANCELED\"");
  }
}
