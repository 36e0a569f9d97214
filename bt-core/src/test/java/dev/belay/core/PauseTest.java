package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PauseTest {
  private static final String STEPS =
      "<Sequence><Do name='a'/><Do name='b' ticks='2'/><Do name='c'/></Sequence>";

  private final Stage stage = new Stage();

  private Tree pauseWhen(String work, String handler) {
    return stage.load(
        "<PauseWhen><ScriptCondition code='flag'/>" + work + handler + "</PauseWhen>");
  }

  private Status tickWith(Tree tree, boolean flag, int times) {
    tree.blackboard().set("flag", flag);
    return stage.tick(tree, times);
  }

  @Test
  void theWorkStopsAndGoesOnWhereItStood() {
    Tree tree = pauseWhen(STEPS, "");
    tickWith(tree, false, 1);

    assertThat(tickWith(tree, true, 5)).isEqualTo(Status.RUNNING);
    assertThat(stage.drain()).isEqualTo("a, b, b stopped");
    assertThat(tickWith(tree, false, 2)).isEqualTo(Status.SUCCESS);
    assertThat(stage.drain()).isEqualTo("b resumed, b ended, c");
  }

  @Test
  void itResumesOnlyOnceTheHandlerHasSucceededAndTheConditionFails() {
    Tree tree = pauseWhen(STEPS, "<Do name='dock' ticks='3'/>");
    tickWith(tree, false, 1);
    tickWith(tree, true, 1);
    tickWith(tree, false, 2);
    assertThat(stage.drain()).isEqualTo("a, b, b stopped, dock");

    // It holds anew as the handler ends, which is a cause for one more run of that.
    tickWith(tree, true, 20);
    assertThat(stage.drain()).isEqualTo("dock ended, dock, dock ended");
    tickWith(tree, false, 1);
    assertThat(stage.drain()).isEqualTo("b resumed");
  }

  @Test
  void aHandlerThatFailsEndsTheWorkWhoseCleanupRunsOnlyThen() {
    Tree tree =
        pauseWhen(
            "<TryFinally>" + STEPS + "<Do name='tidy'/></TryFinally>",
            "<Do name='dock' ticks='2' then='fail'/>");
    tickWith(tree, false, 1);

    assertThat(tickWith(tree, true, 3)).isEqualTo(Status.FAILURE);
    assertThat(stage.drain()).isEqualTo("a, b, b stopped, dock, dock ended, tidy");
  }

  @Test
  void aConditionWithNoAnswerHoldsTheWorkButStartsNoHandler() {
    Tree tree =
        stage.load(
            "<PauseWhen><Do name='ask' ticks='2' then='fail'/><Do name='work'/><Do name='dock'/></PauseWhen>");

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(stage.drain()).isEqualTo("ask, ask ended, work");
  }

  @Test
  void timersStandStillAlsoInAPauseWithinAPause() {
    Tree tree =
        pauseWhen(
            "<Timeout msec='150'><Delay delay_msec='50'><Sleep msec='50'/></Delay></Timeout>", "");
    tickWith(tree, false, 8);
    tickWith(tree, true, 50);
    var unused = tree.pause();
    tickWith(tree, true, 50);
    tree.resume();
    tickWith(tree, true, 50);

    assertThat(tickWith(tree, false, 2)).isEqualTo(Status.RUNNING);
    assertThat(tickWith(tree, false, 1)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aCleanupThatHasLostItsNodeIsPausedTooAndKeepsItsTime() {
    Tree tree =
        pauseWhen(
            "<Sequence><ForceSuccess><Timeout msec='10'><TryFinally timeout='100'><Sleep msec='999'/><Do name='tidy' ticks='4'/></TryFinally></Timeout></ForceSuccess><Sleep msec='999'/></Sequence>",
            "");
    tickWith(tree, false, 3);
    tickWith(tree, true, 50);

    assertThat(stage.drain()).isEqualTo("tidy, tidy stopped");
    tickWith(tree, false, 3);
    assertThat(stage.drain()).isEqualTo("tidy resumed, tidy ended");
    assertThat(stage.unfinished).isEmpty();
  }

  @Test
  void aWholeTreeIsPausedFromOutsideAndAHaltEndsThat() {
    Tree tree = stage.load("<TryFinally>" + STEPS + "<Do name='tidy'/></TryFinally>");
    tree.tick();

    CompletableFuture<Boolean> paused = tree.pause();
    assertThat(stage.tick(tree, 5)).isEqualTo(Status.RUNNING);
    assertThat(paused).isCompletedWithValue(true);
    assertThat(stage.drain()).isEqualTo("a, b, b stopped");

    tree.halt();
    assertThat(stage.drain()).isEqualTo("tidy");
    assertThat(tree.isPaused()).isFalse();
    assertThat(tree.resume()).isFalse();
  }

  @Test
  void anActionThatDoesNotSayHowToResumeFailsAndAConditionAsksAgain() {
    var leaves = new Leaves();
    Tree tree =
        new TreeLoader(leaves.registry)
            .loadText(
                Xml.v4(
                    "<ParallelAll><Act name='act' script='R'/><Cond name='ask' script='RS'/></ParallelAll>"),
                TreeOptions.defaults());
    tree.tick();
    var unused = tree.pause();
    tree.tick();
    tree.resume();

    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(leaves.drain()).isEqualTo("act start R, ask check R, act halted, ask check S");
  }
}
