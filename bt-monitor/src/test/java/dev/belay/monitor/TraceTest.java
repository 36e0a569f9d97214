package dev.belay.monitor;

import static dev.belay.monitor.Fixtures.RACE;
import static dev.belay.monitor.Fixtures.json;
import static dev.belay.monitor.Fixtures.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.belay.core.Node;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeObserver;
import dev.belay.core.Trees;
import dev.belay.monitor.output.OutputFile;
import dev.belay.monitor.output.Worker;
import dev.belay.monitor.trace.TraceFile;
import dev.belay.monitor.trace.TraceSink;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  @TempDir Path folder;

  private List<JsonObject> record(Consumer<Monitor> runs) throws IOException {
    Path file = folder.resolve("run.jsonl");
    try (Monitor monitor = Monitor.builder().trace(file).start()) {
      runs.accept(monitor);
    }
    return Fixtures.read(file);
  }

  private List<JsonObject> record(Tree tree, Consumer<Tree> run) throws IOException {
    return record(
        monitor -> {
          monitor.watch(tree);
          run.accept(tree);
          tree.close();
        });
  }

  @Test
  void firstLineHasTheVersionAndTheTree() throws IOException {
    List<JsonObject> lines = record(Fixtures.tree(RACE), Tree::tick);

    JsonObject first = lines.get(0);
    assertThat(first.toString()).startsWith("{\"format\":\"belay-trace\",\"version\":1,");
    assertThat(first.get("scopes")).hasToString("[\"Main\",\"part3\"]");
    assertThat(first.getAsJsonArray("nodes").get(3))
        .isEqualTo(
            json(
                """
                {uid: 4, parent: 3, name: b4, type: Sleep, kind: Action, path: "part3/b4",
                 source: "<text>:8", scope: 1, ports: {msec: "{wait}"}, keys: {msec: wait}}
                """));
    assertThat(lines.get(lines.size() - 1).get("event").getAsString()).isEqualTo("closed");
  }

  @Test
  void haltHasItsCauseAndOrder() throws IOException {
    List<JsonObject> lines = record(Fixtures.tree(RACE), Fixtures::finishRace);

    String halt =
        "{run: 1, node: %s, halt: 1, order: %s, kind: NODE, by: 1, rule: 'success_count reached', goals: []%s}";
    String trigger = ", trigger: {node: 6, status: SUCCESS, entries: {go: true}}";
    assertThat(only("halt", lines))
        .containsExactly(
            json(halt.formatted(2, 0, trigger)),
            json(halt.formatted(4, 1, "")),
            json(halt.formatted(3, 2, "")));
    assertThat(only("status", lines))
        .containsSubsequence(
            json("{run: 1, node: 2, from: IDLE, to: RUNNING}"),
            json("{run: 1, node: 2, from: RUNNING, to: IDLE}"),
            json("{run: 1, node: 1, from: RUNNING, to: SUCCESS}"));
    assertThat(only("end", lines)).containsExactly(json("{run: 1, status: SUCCESS}"));
  }

  @Test
  void conditionsReasonIsWrittenWhenItComesAndGoesAndNotInEachTick() throws IOException {
    Tree tree =
        Fixtures.tree(
            """
            <KeepRunningUntilFailure><ForceSuccess>
              <AlwaysSuccess _failureIf="!go"/>
            </ForceSuccess></KeepRunningUntilFailure>
            """);

    List<JsonObject> lines =
        record(
            tree,
            running -> {
              for (int tick = 0; tick < 10; tick++) {
                running.blackboard().set("go", tick >= 5);
                running.tick();
              }
            });

    assertThat(only("reason", lines))
        .containsExactly(
            json("{run: 1, node: 3, status: FAILURE, message: '_failureIf \"!go\" is true'}"),
            json("{run: 1, node: 3, status: SUCCESS}"));
  }

  @Test
  void blackboardsAreRecordedAsNodesSeeThemAndOnlyWhenTheyChange() throws IOException {
    List<JsonObject> lines =
        record(
            Fixtures.tree(RACE),
            tree -> {
              tree.tick();
              tree.blackboard().unset("go");
            });

    assertThat(only("blackboard", lines))
        .containsExactly(
            json("{run: 1, scope: 0, key: go, value: false}"),
            json("{run: 1, scope: 0, key: time, value: 3600000}"),
            json("{run: 1, scope: 1, key: wait, value: 3600000}"),
            json("{run: 1, scope: 0, key: go}"));
  }

  @Test
  void portsOfAVersion3TreeAreShownWithTheirKeys() throws IOException {
    NodeType measure =
        NodeType.simpleAction("Measure", node -> Status.SUCCESS)
            .withPorts(
                Port.input("unit", String.class, ""),
                Port.input("limit", Integer.class, ""),
                Port.input("frame", String.class, "").withDefaultKey("base"),
                Port.output("length", Integer.class, ""));
    Tree tree =
        new TreeLoader(new NodeRegistry().register(measure))
            .loadText(
                """
                <root BTCPP_format="3"><BehaviorTree ID="Main">
                  <Measure unit="mm" limit="${most}" length="found"/>
                </BehaviorTree></root>
                """);

    JsonObject description = only("tree", record(tree, Tree::tick)).get(0);

    assertThat(description.getAsJsonArray("nodes").get(0).getAsJsonObject().get("keys"))
        .isEqualTo(json("{limit: most, length: found, frame: base}"));
  }

  @Test
  void awkwardValuesLeaveEveryLineValidAndSmall() throws IOException {
    Tree tree = Fixtures.tree("<AlwaysSuccess/>");
    tree.blackboard().set("a", Double.NaN);
    tree.blackboard().set("b", "two\nlines");
    tree.blackboard().set("c", "x".repeat(1_000_000));
    List<Object> endless = new ArrayList<>();
    endless.add(endless);
    tree.blackboard().set("d", endless);

    List<String> values =
        only("blackboard", record(tree, Tree::tick)).stream()
            .map(line -> line.get("value").getAsString())
            .toList();

    assertThat(values)
        .startsWith(
            "NaN",
            "two\nlines",
            "x".repeat(16_384) + "...",
            "(cannot be shown: StackOverflowError)");
  }

  @Test
  void eachTreeIsARunWithItsOwnEnding() throws IOException {
    Tree halted = Fixtures.tree(RACE);
    Tree throwing =
        new TreeLoader(new NodeRegistry())
            .build(
                Trees.action(
                    "bad",
                    node -> {
                      throw new IllegalStateException("no gripper");
                    }));

    List<JsonObject> lines =
        record(
            monitor -> {
              monitor.watch(halted);
              halted.tick();
              halted.close();
              monitor.watch(throwing);
              assertThatThrownBy(throwing::tick).isInstanceOf(TickException.class);
              throwing.close();
            });

    assertThat(only("tree", lines)).hasSize(2);
    assertThat(only("end", lines))
        .containsExactly(json("{run: 1, status: HALTED}"), json("{run: 2, status: ERROR}"));
    assertThat(only("error", lines))
        .singleElement()
        .asString()
        .contains("no gripper", "\"node\":1");
  }

  @Test
  void stuckDiskStallsNoTickAndWhatIsDroppedIsCounted() {
    Semaphore disk = new Semaphore(0);
    List<JsonObject> lines = new ArrayList<>();
    TraceSink stuck =
        new TraceSink() {
          @Override
          public String name() {
            return "trace";
          }

          @Override
          public void write(JsonObject line) {
            if (lines.isEmpty()) {
              disk.acquireUninterruptibly();
            }
            lines.add(line);
          }

          @Override
          public void flush(long micros) {}

          @Override
          public void close() {}
        };
    Recorder recorder = new Recorder(stuck, () -> 0, 0, null, null);
    Tree tree =
        Fixtures.tree(
            "<ReactiveSequence><AlwaysSuccess/><Sleep msec='3600000'/></ReactiveSequence>");
    AtomicInteger transitions = new AtomicInteger();
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTransition(Node node, Status from, Status to) {
            transitions.incrementAndGet();
          }
        });
    recorder.watch(tree);

    while (transitions.get() < Worker.CAPACITY + 1000) {
      tree.tick();
    }
    tree.halt();
    disk.release();
    recorder.close();

    int dropped =
        only("dropped", lines).stream().mapToInt(line -> line.get("count").getAsInt()).sum();
    assertThat(dropped).isGreaterThanOrEqualTo(1000);
    assertThat(only("status", lines).size() + dropped).isEqualTo(transitions.get());
    assertThat(only("halt", lines)).hasSize(2);
    assertThat(only("statuses", lines))
        .containsExactly(json("{run: 1, statuses: [IDLE, IDLE, IDLE]}"));
    assertThat(only("end", lines)).containsExactly(json("{run: 1, status: HALTED}"));
  }

  @Test
  void pipeWithNoReaderYetStallsNothing() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Tree tree = Fixtures.tree(RACE);

    try (Monitor monitor = Monitor.builder().trace(pipe).start()) {
      monitor.watch(tree);
      Fixtures.finishRace(tree);

      try (BufferedReader reader = Files.newBufferedReader(pipe)) {
        assertThat(reader.lines().anyMatch(line -> line.contains("\"event\":\"end\""))).isTrue();
      }
    }
  }

  /** Takes each line to the disk at once, and tells when it has. */
  private record Flushing(TraceSink file, CompletableFuture<Boolean> tried) implements TraceSink {
    @Override
    public String name() {
      return file.name();
    }

    @Override
    public void write(JsonObject line) {
      file.write(line);
      file.flush(0);
      tried.complete(true);
    }

    @Override
    public void flush(long micros) {}

    @Override
    public void close() {
      file.close();
    }
  }

  @Test
  void fullDiskEndsTheTraceButNotTheRun() throws IOException {
    var failed = new CompletableFuture<Boolean>();
    Recorder recorder =
        new Recorder(
            new Flushing(new TraceFile(Path.of("/dev/full")), failed), () -> 0, 0, null, null);
    Tree tree = Fixtures.tree(RACE);
    recorder.watch(tree);
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    assertThat(failed).succeedsWithin(Duration.ofSeconds(60));

    tree.blackboard().set("go", true);

    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    recorder.close();
  }

  @Test
  void fileThatFailedIsNotTakenUpAgain() throws IOException {
    OutputFile file = new OutputFile(folder.resolve("gone/run.jsonl"));
    file.write(new byte[1]);
    Path back = Files.createDirectory(folder.resolve("gone"));

    file.write(new byte[1]);
    file.close();

    assertThat(back).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mission.xml", "mission.btlog"})
  void fileThatIsNoTraceIsLeftAlone(String name) throws IOException {
    Path precious = Files.writeString(folder.resolve(name), "<root/>");

    assertThatThrownBy(Monitor.builder().trace(precious)::start)
        .hasMessageContaining("it exists and is not a trace");
    assertThat(precious).hasContent("<root/>");
  }

  @Test
  void missingFolderIsFoundAtTheStart() {
    assertThatThrownBy(Monitor.builder().trace(folder.resolve("no/run.jsonl"))::start)
        .hasMessageContaining("there is no folder");
  }

  @Test
  void earlierTraceIsReplacedOnlyOnceATreeIsWatched() throws IOException {
    List<JsonObject> earlier = record(Fixtures.tree(RACE), Fixtures::finishRace);

    assertThat(record(monitor -> {})).isEqualTo(earlier);
    assertThat(only("end", record(Fixtures.tree("<AlwaysFailure/>"), Tree::tick)))
        .containsExactly(json("{run: 1, status: FAILURE}"));
  }
}
