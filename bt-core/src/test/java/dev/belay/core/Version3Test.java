package dev.belay.core;

import static dev.belay.core.Xml.tree;
import static dev.belay.core.Xml.unversioned;
import static dev.belay.core.Xml.v4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Version3Test {
  private static final String COPY = tree("Sub", "<ProbeInt name='p' in='{in}' out='{out}'/>");

  private final Leaves leaves = new Leaves();
  private final TreeLoader loader = new TreeLoader(leaves.registry).strict();

  @Test
  void sequenceStarKeepsItsPlaceAfterAFailureButNotAfterAHalt() {
    Tree tree =
        loader.loadText(
            unversioned(
                "<SequenceStar><Act name='a' script='S'/><Act name='b' script='FRS'/></SequenceStar>"));
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    tree.tick();
    tree.halt();
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    assertThat(leaves.drain())
        .isEqualTo("a start S, b start F, b start R, b halted, a start S, b start S");
  }

  @ParameterizedTest
  @CsvSource({
    "RetryUntilSuccesful, num_attempts, FFS",
    "RetryUntilSuccessful, num_attempts, FFS",
    "Repeat, num_cycles, SSS"
  })
  void loopsGoRoundWithinOneTick(String id, String port, String script) {
    String body = "<%s %s='3'><Act script='%s'/></%s>".formatted(id, port, script, id);
    assertThat(loader.loadText(unversioned(body)).tick()).isEqualTo(Status.SUCCESS);
    assertThat(leaves.events).hasSize(3);
  }

  @Test
  void anEndlessLoopStillEndsItsTick() {
    Tree tree = loader.loadText(unversioned("<Repeat num_cycles='-1'><AlwaysSuccess/></Repeat>"));
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
  }

  @Test
  void parallelCountsInOrderSoItTicksChildrenThatVersion4WouldNot() {
    String children =
        "<Act name='a' script='RS'/><Act name='b' script='R'/><Act name='c' script='S'/></Parallel>";
    Tree tree = loader.loadText(unversioned("<Parallel success_threshold='2'>" + children));
    tree.tick();
    leaves.drain();
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    assertThat(leaves.drain()).isEqualTo("a running S, b running R, b halted");
  }

  @ParameterizedTest
  @CsvSource({
    "success_threshold='1', FAILURE",
    "success_threshold='1' failure_threshold='2', SUCCESS",
    "success_threshold='-1' failure_threshold='-1', FAILURE",
    "threshold='1', SUCCESS"
  })
  void parallelHasItsOldPorts(String ports, Status result) {
    String body = "<Parallel " + ports + "><AlwaysFailure/><AlwaysSuccess/></Parallel>";
    assertThat(loader.loadText(unversioned(body)).tick()).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource({
    "<SubTree ID='Sub' in='x' out='y'/>, {in=5; x=7; y=7}",
    "<Sub in='x' out='y'/>, {in=5; x=7; y=7}",
    "<SubTree ID='Sub'/>, {in=5; x=7}",
    "<SubTree ID='Sub' __shared_blackboard='true'/>, {in=5; out=5; x=7}",
    "<SubTreePlus ID='Sub' in='3' out='{y}'/>, {in=5; x=7; y=3}",
    "<SubTreePlus ID='Sub' in='${x}' __autoremap='1'/>, {in=5; out=7; x=7}",
    "<ProbeInt in='{x}' out='bare'/>, {bare=7; in=5; x=7}"
  })
  void keysAreRemappedTheOldWay(String call, String entries) {
    Tree tree =
        loader.loadText(
            unversioned(call, COPY), TreeOptions.builder().set("x", 7).set("in", 5).build());
    tree.tick();
    assertThat(tree.blackboard().snapshot()).hasToString(entries.replace(';', ','));
  }

  @ParameterizedTest
  @CsvSource({"Int, 1, 01, 2", "Double, 1.5, 1.50000001, 2", "String, a, a, b", "Bool, true, 1, 0"})
  void blackboardChecksCompareOnEveryTick(String type, String value, String same, String other) {
    String body =
        "<BlackboardCheck%s value_A='{k}' value_B='%s' return_on_mismatch='SUCCESS'>"
                .formatted(type, same)
            + "<Act name='a' script='R'/></BlackboardCheck%s>".formatted(type);
    Tree tree = loader.loadText(unversioned(body), TreeOptions.builder().set("k", value).build());
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    tree.blackboard().set("k", other);
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    assertThat(leaves.drain()).isEqualTo("a start R, a halted");
  }

  @Test
  void nanEqualsNothing() {
    String body =
        "<BlackboardCheckDouble value_A='nan' value_B='nan'><AlwaysSuccess/></BlackboardCheckDouble>";
    assertThat(loader.loadText(unversioned(body)).tick()).isEqualTo(Status.FAILURE);
  }

  @Test
  void setBlackboardWritesTheKeyInBraces() {
    Tree tree = loader.loadText(unversioned("<SetBlackboard output_key='{stage}' value='0'/>"));
    tree.tick();
    tree.tick();
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("stage", "0"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Sleep msec='0'/>",
        "<AlwaysSuccess _skipIf='false'/>",
        "<Action ID='Script' code='a := 1'/>",
        "<ForceSuccess><Probe in='{@a}'/></ForceSuccess>",
        "<Parallel success_count='1'><AlwaysSuccess/></Parallel>"
      })
  void oneVersion4ConstructMakesAFileVersion4(String construct) {
    // Only version 4 yields between rounds.
    Tree tree = loader.loadText(unversioned("<Repeat num_cycles='2'>" + construct + "</Repeat>"));
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
  }

  @Test
  void bracesOnASubTreeMeanVersion4SoItsOtherPortsAreLiterals() {
    Tree tree = loader.loadText(unversioned("<SubTree ID='Sub' in='3' out='{y}'/>", COPY));
    tree.tick();
    assertThat(tree.blackboard().snapshot()).isEqualTo(Map.of("y", 3));
  }

  @Test
  void aMixNamesBothLines() {
    String xml = unversioned("\n<SequenceStar>\n\n<Sleep msec='1'/></SequenceStar>");
    assertThatThrownBy(() -> loader.loadText(xml))
        .hasMessageContaining(
            "SequenceStar on line 2 is version 3, and Sleep on line 4 is version 4");
  }

  @Test
  void aUsersOwnNodeDoesNotDecideTheVersion() {
    leaves.registry.register(NodeType.simpleCondition("Sleep", node -> false));
    Tree tree = loader.loadText(unversioned("<SequenceStar><Sleep/></SequenceStar>"));
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
  }

  @Test
  void anOldNameInVersion4GetsItsSuccessor() {
    assertThatThrownBy(() -> loader.loadText(v4("<SequenceStar><AlwaysSuccess/></SequenceStar>")))
        .hasMessageEndingWith("that is from version 3; version 4 has \"SequenceWithMemory\"");
  }
}
