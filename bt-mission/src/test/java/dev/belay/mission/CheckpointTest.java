package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Blackboard;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeOptions;
import dev.belay.core.value.Data;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.std_srvs.Trigger;
import dev.belay.msg.Distro;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checkpoints of trees on the test bench. A crash is a copy of the file as it was at that moment.
 */
class CheckpointTest {
  private static final String PICK =
      "<RosAction action_name='pick' type='example_interfaces/Fibonacci' goal.order='{item}' error='{error}' error_msg='{why}' %s/>";
  private static final String ORDER =
      "<ForEach items='{order}' item='{item}'>" + PICK + "</ForEach>";
  private static final String RESUMABLE = ORDER.formatted("resumable='true'");

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  @TempDir Path folder;

  private final ScriptedServer<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> pick =
      bench.server(Fibonacci.TYPE, "/pick");
  private Executor writer = Runnable::run;
  private Path file;

  @BeforeEach
  void script() {
    file = folder.resolve("order.json");
    pick.script().succeedAfter(Duration.ofSeconds(1));
  }

  private Tree start(String xml, Checkpoint checkpoint, TreeOptions.Builder options) {
    Tree tree = bench.tree(xml, options);
    Checkpointer.attach(tree, checkpoint, bench.ros().interfaces(), writer);
    return tree;
  }

  private Tree start(String xml, Checkpoint checkpoint) {
    return start(xml, checkpoint, bench.options().setLiteral("order", "1;2;3"));
  }

  private void crash(Tree tree, long millis) throws IOException {
    bench.tickFor(tree, Duration.ofMillis(millis));
    byte[] saved = Files.readAllBytes(file);
    tree.haltCleanups();
    tree.close();
    Files.write(file, saved);
  }

  private Status finish(Tree tree) {
    try (tree) {
      return bench.run(tree);
    }
  }

  private List<Integer> picked() {
    return pick.goals().stream().map(goal -> goal.goal().order()).toList();
  }

  private void assertRefused(String xml, Checkpoint checkpoint, String... causes)
      throws IOException {
    byte[] before = Files.readAllBytes(file);
    assertThatThrownBy(() -> start(xml, checkpoint))
        .isInstanceOf(CheckpointException.class)
        .hasMessageContainingAll(causes);
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aMissionGoesOnAtTheGoalThatWasCutShort() throws IOException {
    crash(start(RESUMABLE, Checkpoint.saveTo(file)), 1500);

    assertThat(finish(start(RESUMABLE, Checkpoint.resumeFrom(file)))).isEqualTo(Status.SUCCESS);
    assertThat(picked()).containsExactly(1, 2, 2, 3);
  }

  @Test
  void aFileOfFormatVersion1StillResumes() throws IOException {
    Files.copy(Path.of("src/test/resources/checkpoint-1.json"), file);

    assertThat(finish(start(RESUMABLE, Checkpoint.resumeFrom(file)))).isEqualTo(Status.SUCCESS);
    assertThat(picked()).containsExactly(2, 3);
  }

  @Test
  void aGoalThatMayNotRunTwiceIsNotSentAgainAndTheFileStaysUnfinished() throws IOException {
    String xml =
        "<TryFinally>"
            + ORDER.formatted("")
            + PICK.formatted("").replace("{item}", "99")
            + "</TryFinally>";
    crash(start(xml, Checkpoint.saveTo(file)), 1500);

    for (int i = 0; i < 2; i++) {
      assertThat(finish(start(xml, Checkpoint.resumeFrom(file)))).isEqualTo(Status.FAILURE);
    }

    assertThat(picked()).containsExactly(1, 2, 99, 99);
    assertRefused(xml, Checkpoint.saveTo(file), "unfinished work");
  }

  @Test
  void aGoalThatHasEndedIsNotRepeatedWhateverFollowsIt() throws IOException {
    String xml =
        "<ForEach items='{order}' item='{item}'><Sequence>"
            + PICK.formatted("")
            + "<Sleep msec='5000'/></Sequence></ForEach>";
    crash(start(xml, Checkpoint.saveTo(file)), 1500);

    assertThat(finish(start(xml, Checkpoint.resumeFrom(file)))).isEqualTo(Status.SUCCESS);
    assertThat(picked()).containsExactly(1, 2, 3);
  }

  @Test
  void aRequestThatMayHaveLeftIsNotSentAgain() throws IOException {
    var stock =
        bench
            .service(Trigger.TYPE, "/stock")
            .respond(new Trigger.Response(true, ""))
            .delayReplies(Duration.ofSeconds(2));
    String xml = "<RosService service_name='stock' type='std_srvs/Trigger' error='{error}'/>";
    crash(start(xml, Checkpoint.saveTo(file)), 1000);

    Tree resumed = start(xml, Checkpoint.resumeFrom(file));
    finish(resumed);

    assertThat(resumed.blackboard().get("error")).contains("INTERRUPTED");
    assertThat(stock.requests()).hasSize(1);
  }

  @Test
  void aFailedMissionTriesAgainFromItsLastGoal() {
    pick.onGoal(
        goal -> {
          if (pick.goals().size() == 2) {
            goal.abort(Fibonacci.Result.builder().build());
          }
        });
    assertThat(finish(start(RESUMABLE, Checkpoint.saveTo(file)))).isEqualTo(Status.FAILURE);

    assertThat(finish(start(RESUMABLE, Checkpoint.resumeFrom(file)))).isEqualTo(Status.SUCCESS);
    assertThat(picked()).containsExactly(1, 2, 2, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopInTheCleanupAfterAFailureDoesNotLoseThePlace(boolean killed) throws IOException {
    pick.onGoal(
        goal -> {
          if (pick.goals().size() == 2) {
            goal.abort(Fibonacci.Result.builder().build());
          }
        });
    String xml = "<TryFinally>" + RESUMABLE + "<Sleep msec='5000'/></TryFinally>";
    Tree first = start(xml, Checkpoint.saveTo(file));
    if (killed) {
      crash(first, 3000);
    } else {
      bench.tickFor(first, Duration.ofSeconds(3));
      first.close();
    }

    assertThat(finish(start(xml, Checkpoint.resumeFrom(file)))).isEqualTo(Status.FAILURE);
    assertThat(finish(start(xml, Checkpoint.resumeFrom(file)))).isEqualTo(Status.SUCCESS);
    assertThat(picked()).containsExactly(1, 2, 2, 3);
  }

  @Test
  void aHaltAndItsCleanupLeaveTheCheckpointInTheWork() throws IOException {
    String xml =
        "<TryFinally name='tidy'>"
            + RESUMABLE
            + PICK.formatted("").replace("{item}", "99")
            + "</TryFinally>";
    Tree first = start(xml, Checkpoint.saveTo(file));
    bench.tickFor(first, Duration.ofMillis(1500));
    first.close();

    assertThat(Files.readString(file)).contains("the cleanup of tidy");
    finish(start(xml, Checkpoint.resumeFrom(file)));
    assertThat(picked()).containsExactly(1, 2, 99, 2, 3, 99);
  }

  @Test
  void noGoalLeavesBeforeItsCheckpointIsWritten() {
    Queue<Runnable> writes = new ArrayDeque<>();
    writer = writes::add;
    Tree tree = start(RESUMABLE, Checkpoint.saveTo(file));

    bench.tickFor(tree, Duration.ofSeconds(1));
    assertThat(picked()).isEmpty();

    writes.remove().run();
    bench.tickFor(tree, Duration.ofMillis(100));
    assertThat(picked()).containsExactly(1);
  }

  @Test
  void aValueThatCannotBeSavedIsNamedAndNoGoalLeaves() {
    Tree tree = start(RESUMABLE, Checkpoint.saveTo(file));
    tree.blackboard().set("socket", new Random());

    assertThat(finish(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("error")).contains("CHECKPOINT_FAILED");
    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .contains("{socket}", "java.util.Random");
    assertThat(picked()).isEmpty();
  }

  @Test
  void valuesComeBackAsTheyWereAndTheApplicationGivesItsObjectsAgain() throws IOException {
    Map<String, Object> values =
        Map.of(
            "text",
            "007 \"é\"\n",
            "whole",
            7,
            "long",
            Long.MAX_VALUE,
            "real",
            Double.NaN,
            "flag",
            true,
            "time",
            Duration.ofMillis(5),
            "list",
            List.of(1.5f, "a", List.of()),
            "data",
            Data.map(Map.of("id", new Data.Bare("007"), "name", "007")),
            "message",
            bench.ros().interfaces().message("geometry_msgs/msg/Point").defaults().with("x", 0.1));
    Object database = new Object();
    Tree first =
        start(
            RESUMABLE,
            Checkpoint.saveTo(file),
            bench
                .options()
                .setLiteral("order", "1")
                .setLiteral("code", "007")
                .set("database", database));
    values.forEach(first.blackboard()::set);
    crash(first, 500);

    assertThatThrownBy(() -> start(RESUMABLE, Checkpoint.resumeFrom(file), bench.options()))
        .hasMessageContaining("{database}");
    Blackboard restored =
        start(RESUMABLE, Checkpoint.resumeFrom(file), bench.options().set("database", database))
            .blackboard();

    assertThat(restored.snapshot())
        .containsAllEntriesOf(values)
        .containsEntry("database", database)
        .containsEntry("code", "007");
    assertThat(restored.get("code", Integer.class)).contains(7);
    assertThat(restored.get("data", Data.class).orElseThrow().isBare("id")).isTrue();
  }

  @Test
  void whatDoesNotFitIsRefusedAndLeftAsItIs() throws IOException {
    crash(start(RESUMABLE, Checkpoint.saveTo(file)), 1500);
    Checkpoint resume = Checkpoint.resumeFrom(file);
    String sound = Files.readString(file);

    assertRefused(RESUMABLE, Checkpoint.saveTo(file), "unfinished work");
    assertRefused(ORDER.formatted("resumable='false'"), resume, "has changed", "RosAction");
    assertThatThrownBy(() -> start(RESUMABLE, resume, bench.options().setLiteral("order", "3;2;1")))
        .hasMessageContaining("another initial value of {order}");
    Map.of(
            sound.substring(0, sound.length() / 2),
            "cut short",
            sound.replace("{\"Integer\":\"1\"}", "{\"Integer\":\"2\"}"),
            "checksum",
            sound.replace("\"belay_checkpoint\":1", "\"belay_checkpoint\":2"),
            "format version 1",
            "<root/>",
            "some other file")
        .forEach(
            (text, cause) ->
                assertThatCode(
                        () -> {
                          Files.writeString(file, text);
                          assertRefused(RESUMABLE, resume, cause);
                          assertRefused(RESUMABLE, Checkpoint.saveTo(file), cause);
                        })
                    .doesNotThrowAnyException());

    Files.writeString(file, "\uFEFF" + sound.replace(",\"", ",\r\n  \""));
    assertThat(finish(start(RESUMABLE, resume))).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aFinishedMissionCannotBeResumedButItsFileCanBeUsedAgain() throws IOException {
    assertThatThrownBy(() -> start(RESUMABLE, Checkpoint.resumeFrom(file)))
        .hasMessageContaining("nothing to resume");
    Tree running = start(RESUMABLE, Checkpoint.saveTo(file));
    assertRefused(RESUMABLE, Checkpoint.saveTo(file), "in use");
    finish(running);

    assertRefused(RESUMABLE, Checkpoint.resumeFrom(file), "has succeeded");
    assertThat(finish(start(RESUMABLE, Checkpoint.saveTo(file)))).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aUint64OfAnySizeAndADecimalAreSaved() throws IOException {
    Map<String, Object> values =
        Map.of("serial", new BigInteger("18446744073709551615"), "price", new BigDecimal("1.10"));
    Tree first = start(RESUMABLE, Checkpoint.saveTo(file));
    values.forEach(first.blackboard()::set);
    crash(first, 500);

    assertThat(picked()).containsExactly(1);
    assertThat(start(RESUMABLE, Checkpoint.resumeFrom(file)).blackboard().snapshot())
        .containsAllEntriesOf(values);
  }

  @Test
  void aLinkToAFileThatIsYetToBeMadeStaysALink() throws IOException {
    Path volume = Files.createDirectory(folder.resolve("volume"));
    Files.createSymbolicLink(file, Path.of("volume", "kept.json"));

    finish(start(RESUMABLE, Checkpoint.saveTo(file)));

    assertThat(file).isSymbolicLink();
    assertThat(volume.resolve("kept.json")).content().contains("FINISHED");
  }

  @Test
  void aFileThatCannotBeWrittenIsRefusedInPlainWords() throws IOException {
    Path below = Files.createFile(file).resolve("below.json");

    assertThatThrownBy(() -> start(RESUMABLE, Checkpoint.saveTo(below)))
        .isInstanceOf(CheckpointException.class)
        .hasMessageContaining("cannot be written")
        .hasMessageNotContaining("Exception");
  }

  @BeforeEach
  void registerNodes() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }
}
