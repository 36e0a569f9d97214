package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTrackerTest {
  private final NodeRegistry registry = new Leaves().registry;

  private Tree load(String body) {
    var clock = new VirtualClock();
    // <x FS> is an action named x with that script.
    String xml =
        Xml.v4(body, Xml.tree("Sub", "<Sequence><a S><b RF></Sequence>"))
            .replaceAll("<([a-z]) ([SRF]+)>", "<Act name='$1' script='$2'/>");
    return new TreeLoader(registry)
        .loadText(
            xml,
            TreeOptions.builder()
                .steadyClock(clock)
                .clock(clock)
                .set("n", 0)
                .set("code", "n > 5")
                .build());
  }

  private Optional<TreeFailure> run(String body) {
    try (Tree tree = load(body)) {
      FailureTracker tracker = FailureTracker.watch(tree);
      tree.run();
      return tracker.failure();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<x F>",
        "<Sequence><a S><x RF><b F></Sequence>",
        "<Sequence><Fallback><a F><b S></Fallback><x F></Sequence>",
        "<Sequence><ForceSuccess><a F></ForceSuccess><x RF></Sequence>",
        "<Fallback><a F><x RF></Fallback>",
        "<Fallback><x F><Act script='R' _skipIf='true'/></Fallback>",
        "<Fallback><x F><Act script='R' _while='n += 1; n != 3'/></Fallback>",
        "<RetryUntilSuccessful num_attempts='2'><Sequence><a FS><x F></Sequence></RetryUntilSuccessful>",
        "<ReactiveSequence><x SSF><Fallback><a F><b R></Fallback></ReactiveSequence>",
        "<ReactiveFallback><a F><x RRF></ReactiveFallback>",
        "<Parallel><x RF><ForceSuccess><a F></ForceSuccess><b R></Parallel>",
        "<Parallel success_count='1' failure_count='2'><x RF><a F><b R></Parallel>",
        "<ParallelAll><x F><a RRS></ParallelAll>",
        "<IfThenElse><a F><b S><x RF></IfThenElse>",
        "<IfThenElse><x F><b S></IfThenElse>",
        "<WhileDoElse><x SSF><b R></WhileDoElse>",
        "<TryCatch><a S><x F><b RS></TryCatch>",
        "<TryCatch><x F><b RF></TryCatch>",
        "<TryFinally><x F><b RF></TryFinally>",
        "<TryFinally><x F><b RS></TryFinally>",
        "<TryFinally><a S><x RF></TryFinally>",
        "<PauseWhen><a S><b S><x RF></PauseWhen>",
        "<PauseWhen><a F><x RF></PauseWhen>",
        "<Inverter><Inverter><x F></Inverter></Inverter>",
        "<Inverter><Fallback name='x'><a F><b S></Fallback></Inverter>",
        "<ForceFailure name='x'><a F></ForceFailure>",
        "<Timeout msec='900'><x RF></Timeout>",
        "<Timeout name='x' msec='90'><RetryUntilSuccessful num_attempts='-1'><a RF></RetryUntilSuccessful></Timeout>",
        "<Precondition if='true'><x F></Precondition>",
        "<RetryUntilSuccessful num_attempts='2'><Precondition name='x' if='n += 1; n == 1'><a F></Precondition></RetryUntilSuccessful>",
        "<RetryUntilSuccessful num_attempts='2'><Sequence name='x' _failureIf='n += 1; n == 2'><a F></Sequence></RetryUntilSuccessful>",
        "<RetryUntilSuccessful num_attempts='2'><RunOnce then_skip='false'><x F></RunOnce></RetryUntilSuccessful>",
        "<ForEach items='1;2;3'><x SF></ForEach>"
      })
  void itNamesTheNodeThatDecided(String body) {
    assertThat(run(body).orElseThrow().node().config().name()).isEqualTo("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <SubTree ID='Sub' name='s'/> | s/b: failed
          <Cond name='x' script='F'/> | x: the condition is not met
          <ScriptCondition name='x' code='n > 1'/> | x: "n > 1" is false
          <ScriptCondition name='x' code='{code}'/> | x: "n > 5" is false
          <Precondition name='x' if='n > 1'><a S></Precondition> | x: "n > 1" is false
          <AlwaysSuccess name='x' _failureIf='n == 0'/> | x: _failureIf "n == 0" is true
          <Timeout name='x' msec='50'><Sequence><a R></Sequence></Timeout> | x: timed out, while a was running
          <Inverter name='not'><x S></Inverter> | x: succeeded, which not inverts
          <Inverter name='not'><ScriptCondition name='x' code='n == 0'/></Inverter> | x: "n == 0" is true, which not inverts
          <LoopInt name='x' queue='1' if_empty='FAILURE'><a S></LoopInt> | x: no item is left
          """)
  void itGivesThePlaceAndTheReason(String body, String words) {
    assertThat(run(body).orElseThrow()).hasToString("<text>:1: " + words);
  }

  @Test
  void aNodesOwnWordsBecomeOneShortLine() {
    registry.register(
        NodeType.simpleAction(
            "Wordy",
            node -> {
              node.explainFailure("JAMMED", "a\nb" + "\uD83D\uDE00".repeat(9_000));
              return Status.FAILURE;
            }));

    TreeFailure failure = run("<Wordy/>").orElseThrow();

    assertThat(failure.code()).isEqualTo("JAMMED");
    assertThat(failure.reason())
        .startsWith("a\\u000ab")
        .endsWith("\uD83D\uDE00...")
        .hasSizeLessThanOrEqualTo(500);
  }

  @Test
  void theWordsOfAnEarlierRunAreNotUsed() {
    int[] runs = {0};
    registry.register(
        NodeType.simpleAction(
            "Moody",
            node -> {
              if (runs[0]++ == 0) {
                node.explainFailure("OLD", "old");
              }
              return Status.FAILURE;
            }));

    assertThat(
            run("<RetryUntilSuccessful num_attempts='2'><Moody name='x'/></RetryUntilSuccessful>")
                .orElseThrow())
        .hasToString("<text>:1: x: failed");
  }

  @Test
  void onlyARunThatFailedHasAFailure() {
    try (Tree tree = load("<Act script='FSFF' _skipIf='n == 1' _post='n == 2 ? missing : 0'/>")) {
      FailureTracker tracker = FailureTracker.watch(tree);
      tree.tick();
      assertThat(tracker.failure()).isPresent();
      tree.tick();
      assertThat(tracker.failure()).isEmpty();

      tree.tick();
      tree.blackboard().set("n", 1);
      assertThat(tree.tick()).isEqualTo(Status.SKIPPED);
      assertThat(tracker.failure()).isEmpty();

      tree.blackboard().set("n", 2);
      assertThatThrownBy(tree::tick).isInstanceOf(TickException.class);
      assertThat(tracker.failure()).isEmpty();
    }
  }

  @Test
  void followingATickAllocatesNothing() {
    try (Tree tree =
        load(
            """
            <ReactiveFallback>
              <ScriptCondition code='n > 1'/>
              <Inverter><AlwaysSuccess/></Inverter>
              <AlwaysSuccess _failureIf='n == 0'/>
              <Sleep msec='9999999'/>
            </ReactiveFallback>""")) {
      FailureTracker.watch(tree);
      var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      tree.tick();
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100_000; i++) {
        tree.tick();
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }
  }
}
