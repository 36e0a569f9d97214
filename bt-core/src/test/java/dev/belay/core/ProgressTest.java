package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Random trees do the same whether or not they are paused, or moved to a new instance, between
 * their ticks.
 */
class ProgressTest {
  private static final List<String> CONTROLS =
      List.of(
          "Sequence",
          "Fallback",
          "SequenceWithMemory",
          "AsyncSequence",
          "ReactiveSequence",
          "ReactiveFallback",
          "Parallel",
          "Parallel success_count='1' failure_count='2'",
          "ParallelAll",
          "IfThenElse",
          "WhileDoElse",
          "TryCatch",
          "TryFinally cause='{cause}'",
          "PauseWhen");
  private static final List<String> DECORATORS =
      List.of(
          "Inverter",
          "ForceSuccess",
          "Repeat num_cycles='2'",
          "RetryUntilSuccessful num_attempts='2'",
          "RunOnce then_skip='false'",
          "ForEach items='007;b' item='{item}'",
          "LoopString queue='x;y' value='{item}'",
          "SkipUnlessUpdated entry='{n}'");

  private static String randomNode(Random random, int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(5);
    if (kind == 0) {
      return "<Do name='n%d' ticks='%d' then='%s' note='{item}' _onSuccess='n := 1'/>"
          .formatted(
              random.nextInt(1000), random.nextInt(3), random.nextInt(4) == 0 ? "fail" : "succeed");
    }
    List<String> choices = kind < 3 ? DECORATORS : CONTROLS;
    String tag = choices.get(random.nextInt(choices.size()));
    // A branch must not be skipped as a condition.
    String first = tag.contains("Else") ? randomNode(random, 0) : randomNode(random, depth - 1);
    return "<"
        + tag
        + ">"
        + first
        + (kind < 3 ? "" : randomNode(random, depth - 1))
        + "</"
        + tag.split(" ", -1)[0]
        + ">";
  }

  /** The starts and ends of the leaves, and the tree's status, in each tick. */
  private static String play(String xml, BiFunction<Stage, Tree, Tree> between) {
    var stage = new Stage();
    Tree tree = stage.load(xml);
    Status status = Status.RUNNING;
    for (int i = 0; i < 40 && status == Status.RUNNING; i++) {
      status = tree.tick();
      stage.log.add(status.name());
      int mark = stage.log.size();
      tree = status == Status.RUNNING ? between.apply(stage, tree) : tree;
      assertThat(stage.log.subList(mark, stage.log.size()))
          .allMatch(line -> line.endsWith(" stopped"));
    }
    return stage.log.stream()
        .filter(line -> !line.endsWith(" resumed") && !line.endsWith(" stopped"))
        .collect(Collectors.joining(", "));
  }

  @Test
  void neitherAPauseNorARestoreChangesWhatATreeDoes() {
    for (int seed = 0; seed < 1500; seed++) {
      String xml = randomNode(new Random(seed), 4);
      String expected = play(xml, (stage, tree) -> tree);

      assertThat(
              play(
                  xml,
                  (stage, tree) -> {
                    var unused = tree.pause();
                    tree.tick();
                    tree.resume();
                    return tree;
                  }))
          .as("seed %d, paused: %s", seed, xml)
          .isEqualTo(expected);
      assertThat(
              play(
                  xml,
                  (stage, tree) -> {
                    Tree next = stage.load(xml);
                    next.restore(tree.progress());
                    return next;
                  }))
          .as("seed %d, restored: %s", seed, xml)
          .isEqualTo(expected);
    }
  }

  @Test
  void timersKeepWhatTheyHadLeftOnAnotherClock() {
    String xml =
        "<Timeout msec='200'><Sequence><Sleep msec='100'/><Sleep msec='999'/></Sequence></Timeout>";
    var before = new Stage();
    Tree first = before.load(xml);
    before.tick(first, 16);
    var after = new Stage();
    Tree second = after.load(xml);

    second.restore(first.progress());

    assertThat(second.run()).isEqualTo(Status.FAILURE);
    assertThat(after.clock.millis()).isEqualTo(50);
  }

  @Test
  void aControlThatDoesNotSayWhatItRemembersIsNamed() {
    var stage = new Stage();
    stage.registry.register(
        NodeType.decorator(
            "Own",
            config ->
                new Decorator(config) {
                  @Override
                  protected Status tick() {
                    return tickChild();
                  }
                }));

    assertThatThrownBy(stage.load("<Own name='mine'><Do/></Own>")::progress)
        .hasMessageContainingAll("mine", "remember(Memory)");
  }
}
