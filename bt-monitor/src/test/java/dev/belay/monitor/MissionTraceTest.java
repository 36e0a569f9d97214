package dev.belay.monitor;

import static dev.belay.monitor.Fixtures.json;
import static dev.belay.monitor.Fixtures.only;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.sim.kit.RosTestBench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Pauses and cleanups in the trace. */
class MissionTraceTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  private final Scene scene = new Scene(bench);
  @TempDir Path folder;
  private Monitor monitor;

  @BeforeEach
  void startMonitor() throws IOException {
    monitor = Monitor.builder().ros(bench.ros()).trace(folder.resolve("run.jsonl")).start();
  }

  private Tree start(Tree tree) {
    monitor.watch(tree);
    bench.tickFor(tree, ofSeconds(1));
    return tree;
  }

  private List<JsonObject> finish() throws IOException {
    bench.ros().close();
    return Fixtures.read(folder.resolve("run.jsonl"));
  }

  private static List<String> events(List<JsonObject> lines) {
    return lines.stream().map(line -> line.get("event").getAsString()).toList();
  }

  @Test
  void pauseHasItsCauseOrderAndGoalsAndIsNoHalt() throws IOException {
    Tree tree = start(scene.order());
    tree.blackboard().set("low", true);
    tree.tick();
    tree.blackboard().set("low", false);
    bench.tickFor(tree, ofSeconds(3));
    tree.halt();

    List<JsonObject> lines = finish();

    String pause =
        "{run: 1, node: %s, pause: 1, order: %s, by: 2, rule: 'its condition held', goals: [%s]%s}";
    String trigger = ", trigger: {node: 3, status: SUCCESS, entries: {low: true}}";
    assertThat(only("pause", lines))
        .containsExactly(
            json(pause.formatted(6, 0, scene.base.goal(0).id(), trigger)),
            json(pause.formatted(4, 1, "", "")));
    assertThat(only("resume", lines))
        .containsExactly(json("{run: 1, node: 4}"), json("{run: 1, node: 6}"));
    assertThat(events(lines).indexOf("halt")).isGreaterThan(events(lines).lastIndexOf("resume"));
    assertThat(only("goal", lines))
        .filteredOn(line -> line.has("cause"))
        .extracting(line -> line.get("cause").getAsString() + " " + line.get("paused"))
        .containsExactly("battery: its condition held true", "the tree was halted null");
  }

  @Test
  void haltedRunEndsOnceAfterItsCleanup() throws IOException {
    start(scene.order()).close();

    List<JsonObject> lines = finish();

    var cleanup = json("{run: 1, node: 1, cleanup: 1, cause: SHUTDOWN}");
    assertThat(only("cleanup", lines)).containsExactly(cleanup);
    assertThat(only("cleanup_end", lines)).containsExactly(cleanup);
    assertThat(only("end", lines)).containsExactly(json("{run: 1, status: HALTED}"));
    assertThat(events(lines))
        .filteredOn(event -> event.matches("status|cleanup.*|end"))
        .endsWith("cleanup_end", "end");
  }

  @Test
  void errorStaysTheResultThroughACleanupAndASecondHalt() throws IOException {
    Tree tree =
        bench.tree("<TryFinally><Script code='a := missing'/><Sleep msec='500'/></TryFinally>");
    monitor.watch(tree);
    bench.clock().after(ofMillis(200), tree::halt);

    assertThatThrownBy(tree::tick).isInstanceOf(TickException.class);

    List<JsonObject> lines = finish();
    assertThat(only("cleanup_end", lines))
        .containsExactly(json("{run: 1, node: 1, cleanup: 1, cause: ERROR}"));
    assertThat(only("end", lines)).containsExactly(json("{run: 1, status: ERROR}"));
    assertThat(events(lines)).containsSubsequence("error", "cleanup", "cleanup_end", "end");
  }

  @Test
  void cleanupThatDidNotFinishSaysWhy() throws IOException {
    Tree tree = start(scene.order());
    scene.arm.script().runForever();
    tree.halt();

    assertThat(only("cleanup_end", finish()))
        .containsExactly(
            json(
                "{run: 1, node: 1, cleanup: 1, cause: HALTED, failure: 'did not finish in 1000 ms'}"));
  }

  @Test
  void rootsResultWaitsForACleanupThatOutlastsIt() throws IOException {
    start(
        bench.tree(
            """
            <ForceSuccess><Timeout msec="100">
              <TryFinally><Sleep msec="9000"/><Sleep msec="500"/></TryFinally>
            </Timeout></ForceSuccess>
            """));

    List<JsonObject> lines = finish();

    assertThat(only("end", lines)).containsExactly(json("{run: 1, status: SUCCESS}"));
    assertThat(events(lines)).containsSubsequence("cleanup_end", "end");
  }
}
