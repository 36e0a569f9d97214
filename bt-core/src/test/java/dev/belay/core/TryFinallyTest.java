package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TryFinallyTest {
  private static final String WORK = "<Do name='work' ticks='100'/>";
  private static final String TIDY = "<Do name='last' ticks='3' note='{cause}'/>";

  private final Stage stage = new Stage();

  private static String tryFinally(String work, String cleanup) {
    return "<TryFinally cause='{cause}'>" + work + cleanup + "</TryFinally>";
  }

  @ParameterizedTest
  @CsvSource({
    "succeed, succeed, SUCCESS, SUCCESS",
    "fail, succeed, FAILURE, FAILURE",
    "succeed, fail, SUCCESS, FAILURE"
  })
  void theCleanupFollowsTheWorkAndCanFailIt(
      String work, String cleanup, String cause, Status result) {
    Tree tree =
        stage.load(
            tryFinally(
                "<Do name='work' then='" + work + "'/>",
                "<Do name='tidy' note='{cause}' then='" + cleanup + "'/>"));

    assertThat(tree.tick()).isEqualTo(result);
    assertThat(stage.drain()).isEqualTo("work, tidy " + cause);
    assertThat(stage.unfinished).hasSize(cleanup.equals("fail") ? 1 : 0);
  }

  @Test
  void workThatIsSkippedNeedsNoCleanup() {
    assertThat(stage.load(tryFinally("<Do _skipIf='true'/>", TIDY)).tick())
        .isEqualTo(Status.SKIPPED);
    assertThat(stage.log).isEmpty();
  }

  @Test
  void afterAHaltTheParentGoesOnAndTheTreeEndsWithTheCleanup() {
    Tree tree =
        stage.load(
            "<Fallback><Timeout msec='20'>"
                + tryFinally(WORK, TIDY)
                + "</Timeout><Do name='next'/></Fallback>");

    assertThat(stage.tick(tree, 3)).isEqualTo(Status.RUNNING);
    assertThat(stage.drain()).isEqualTo("work, work stopped, next, last HALTED");
    assertThat(stage.tick(tree, 3)).isEqualTo(Status.SUCCESS);
    assertThat(stage.drain()).isEqualTo("last ended");
  }

  @ParameterizedTest
  @CsvSource({"halt, HALTED", "close, SHUTDOWN", "interrupt, HALTED"})
  void aRunThatIsHaltedReturnsAfterTheCleanup(String how, String cause) {
    Tree tree = stage.load(tryFinally(WORK, TIDY));
    stage.clock.after(
        25,
        how.equals("halt")
            ? tree::halt
            : how.equals("close") ? tree::close : Thread.currentThread()::interrupt);

    assertThat(tree.run()).isEqualTo(Status.IDLE);

    assertThat(Thread.interrupted()).isEqualTo(how.equals("interrupt"));
    assertThat(stage.drain())
        .isEqualTo(
            "work, work stopped, last "
                + cause
                + ", last ended"
                + (how.equals("close") ? ", closed" : ""));
  }

  @Test
  void aHaltBetweenTicksRunsTheCleanupItself() {
    Tree tree = stage.load(tryFinally(WORK, TIDY));
    tree.tick();

    tree.halt();

    assertThat(stage.drain()).isEqualTo("work, work stopped, last HALTED, last ended");
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    assertThat(stage.drain()).isEqualTo("work");
  }

  @Test
  void anErrorIsThrownAfterTheCleanupEvenInTheFirstTick() {
    Tree tree =
        stage.load(
            "<Sequence>"
                + tryFinally("<Sequence><Do name='work' then='throw'/></Sequence>", TIDY)
                + "</Sequence>");

    assertThatThrownBy(tree::tick).isInstanceOf(TickException.class);
    assertThat(stage.drain()).isEqualTo("work, last ERROR, last ended");
  }

  @Test
  void aHaltDuringTheCleanupNeitherStopsNorRepeatsIt() {
    Tree tree = stage.load(tryFinally("<Do name='work'/>", TIDY));
    tree.tick();

    tree.close();

    assertThat(stage.drain()).isEqualTo("work, last SUCCESS, last ended, closed");
  }

  @Test
  void innerCleanupsRunBeforeOuterOnesAndOneThatThrowsStopsNoOther() {
    Tree tree =
        stage.load(tryFinally(tryFinally(WORK, "<Do name='inner' ticks='2' then='throw'/>"), TIDY));
    tree.tick();

    tree.halt();

    assertThat(stage.drain())
        .isEqualTo("work, work stopped, inner, inner stopped, last HALTED, last ended");
    assertThat(stage.unfinished).singleElement().asString().contains("it broke");
  }

  @Test
  void itDoesNotStartAgainBeforeItsCleanupIsOver() {
    Tree tree =
        stage.load(
            "<RetryUntilSuccessful num_attempts='2'><Timeout msec='100'>"
                + tryFinally(WORK, TIDY)
                + "</Timeout></RetryUntilSuccessful>");

    assertThat(tree.run()).isEqualTo(Status.FAILURE);
    assertThat(stage.drain())
        .isEqualTo(
            "work, work stopped, last HALTED, last ended, work, work stopped, last HALTED, last ended");
  }

  @Test
  void aCleanupHasTenSeconds() {
    Tree tree = stage.load(tryFinally("<Do name='work'/>", "<Do name='tidy' ticks='9999'/>"));

    assertThat(tree.run()).isEqualTo(Status.FAILURE);
    assertThat(stage.clock.millis()).isEqualTo(10_000);
    assertThat(stage.drain()).isEqualTo("work, tidy, tidy stopped");
    assertThat(stage.unfinished).containsExactly("did not finish in 10000 ms");
  }

  @Test
  void aTimeoutOfZeroIsRefused() {
    assertThatThrownBy(() -> stage.load("<TryFinally timeout='0'><Do/><Do/></TryFinally>"))
        .hasMessageContaining("must be above 0");
  }

  @Test
  void haltingTheCleanupsStopsOneAndStartsNoOther() {
    Tree tree = stage.load(tryFinally(tryFinally(WORK, "<Do name='inner' ticks='500'/>"), TIDY));
    stage.clock.after(25, tree::halt);
    stage.clock.after(100, tree::haltCleanups);

    tree.run();

    assertThat(stage.drain()).isEqualTo("work, work stopped, inner, inner stopped");
    assertThat(stage.unfinished).containsExactly("was halted", "was halted");
  }

  @Test
  void aBarHoldsOnlyForWorkThatHadBegun() {
    Tree tree = stage.load(tryFinally("<Do name='work' ticks='1'/>", "<Do name='tidy'/>"));
    tree.tick();
    tree.barCleanups("nobody watched");

    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
    assertThat(stage.unfinished).containsExactly("was not started, since nobody watched");
    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(stage.drain()).isEqualTo("work, work ended, work, work ended, tidy");
  }

  @Test
  void closeFromAnotherThreadReturnsAfterTheCleanup() throws Exception {
    var ticked = new CompletableFuture<Status>();
    var observer =
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            ticked.complete(status);
          }
        };
    Tree tree =
        new TreeLoader(stage.registry)
            .loadText(
                Xml.v4(tryFinally("<Sleep msec='600000'/>", TIDY)),
                TreeOptions.builder().observer(observer).build());
    CompletableFuture<Status> run = CompletableFuture.supplyAsync(tree::run);
    ticked.get();

    tree.close();

    assertThat(stage.drain()).isEqualTo("last SHUTDOWN, last ended, closed");
    assertThat(run.get()).isEqualTo(Status.IDLE);
  }

  @Test
  void aLoopOfInstantCleanupsKeepsToTheTickPeriod() {
    Tree tree =
        stage.load(
            "<WaitUntil>"
                + tryFinally("<ScriptCondition code='n += 1; n == 5'/>", "<Do/>")
                + "</WaitUntil>");
    tree.blackboard().set("n", 0);

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(stage.clock.millis()).isEqualTo(40);
  }

  @Test
  void aCleanupThatThrewAfterAHaltIsNotHaltedForThatInTheNextRun() {
    Tree tree =
        stage.load(
            tryFinally(
                "<Do name='work' ticks='{work}'/>",
                "<Do name='tidy' ticks='{tidy}' then='{then}'/>"));
    Map.of("work", 9, "tidy", 0, "then", "throw").forEach(tree.blackboard()::set);
    tree.tick();
    tree.halt();
    stage.drain();
    Map.of("work", 0, "tidy", 1, "then", "succeed").forEach(tree.blackboard()::set);

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(stage.drain()).isEqualTo("work, tidy, tidy ended");
  }
}
