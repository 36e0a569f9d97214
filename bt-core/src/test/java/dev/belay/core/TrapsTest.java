package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the loader says of a cleanup that gets one tick, and of memory under a loop. */
class TrapsTest {
  private static final String STEP = "<AlwaysSuccess/>";
  private static final String MEMORY =
      "<SequenceWithMemory>" + STEP + STEP + "</SequenceWithMemory>";

  private final TreeLoader loader = new TreeLoader(new Leaves().registry);

  private static String document(String body) {
    return Xml.v4(
        body.replace("...", STEP), Xml.tree("Nap", "<Sleep msec='1'/>"), Xml.tree("Steps", MEMORY));
  }

  private static String catching(String flag, String cleanup) {
    return "<TryCatch catch_on_halt='%s'><Sleep msec='5'/>%s</TryCatch>".formatted(flag, cleanup);
  }

  private List<String> warnings(String body) {
    var options = TreeOptions.builder().set("no", false).set("i", 0).build();
    try (Tree tree = loader.loadText(document(body), options)) {
      return tree.diagnostics().stream().map(Diagnostic::toString).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Sleep msec='1'/>",
        "<Delay delay_msec='0'>...</Delay>",
        "<Sequence><Act script='S'/><ForceSuccess><SubTree ID='Nap'/></ForceSuccess></Sequence>",
        "<AsyncSequence>......</AsyncSequence>",
        "<AsyncFallback>......</AsyncFallback>",
        MEMORY,
        "<Repeat num_cycles='2'>...</Repeat>",
        "<LoopInt queue='1'>...</LoopInt>",
        "<KeepRunningUntilFailure>...</KeepRunningUntilFailure>",
        "<WaitUntil>...</WaitUntil>"
      })
  void aCleanupThatLastsIsRefused(String cleanup) {
    assertThatThrownBy(() -> warnings(catching("true", cleanup)))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("error: TryCatch", "at <text>:1 needs more", "use TryFinally");
    assertThat(warnings(catching("false", cleanup))).isEmpty();
    assertThat(warnings(catching("{no}", cleanup)))
        .singleElement()
        .asString()
        .contains("TryFinally");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Sequence><Script code='a := 1'/><Log message='halted'/><Cond script='S'/></Sequence>",
        "<Sleep msec='0'/>",
        "<Repeat num_cycles='1'>...</Repeat>",
        "<AsyncSequence>...</AsyncSequence>",
        "<ForEach items='1;2'>...</ForEach>",
        "<Timeout msec='5'>...</Timeout>"
      })
  void aCleanupThatEndsAtOncePasses(String cleanup) {
    assertThat(warnings(catching("true", cleanup))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Act script='S'/>",
        "<RetryUntilSuccessful num_attempts='2'>...</RetryUntilSuccessful>"
      })
  void aCleanupThatMayLastGetsAWarning(String cleanup) {
    assertThat(warnings(catching("true", cleanup)))
        .singleElement()
        .asString()
        .contains("warning", "may need more", "use TryFinally");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<RetryUntilSuccessful num_attempts='2'><Timeout msec='2500'><LoopString queue='a;b'>"
            + MEMORY
            + "</LoopString></Timeout></RetryUntilSuccessful>",
        "<ForEach items='1;2' index='{i}'><Sequence><SubTree ID='Steps'/><SubTree ID='Steps'/></Sequence></ForEach>",
        "<LoopInt queue='1;2'><ForEach items='1;2' start='{i}' index='{i}'>"
            + MEMORY
            + "</ForEach></LoopInt>"
      })
  void memoryUnderALoopThatRewindsGetsOneWarning(String body) {
    assertThat(warnings(body))
        .singleElement()
        .asString()
        .contains("warning: SequenceWithMemory", "its first item", "ForEach under PauseWhen");
  }

  @Test
  void aSequenceStarKeepsItsPlaceOnlyAfterAFailure() {
    String body = "<ForEach items='1;2'><SequenceStar>" + STEP + STEP + "</SequenceStar></ForEach>";
    try (Tree tree = loader.loadText(Xml.unversioned(body))) {
      assertThat(tree.diagnostics().toString())
          .contains("after a failure it goes on in the middle");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<ForEach items='1;2' start='{i}' index='{i}'>" + MEMORY + "</ForEach>",
        "<ForEach items='1;2'><Sequence>......</Sequence></ForEach>",
        "<ForEach items='1;2'><SequenceWithMemory>...</SequenceWithMemory></ForEach>",
        "<SequenceWithMemory><LoopInt queue='1;2'>...</LoopInt>...</SequenceWithMemory>",
        "<Repeat num_cycles='-1'>" + MEMORY + "</Repeat>"
      })
  void otherMemoryGetsNone(String body) {
    assertThat(warnings(body)).isEmpty();
  }
}
