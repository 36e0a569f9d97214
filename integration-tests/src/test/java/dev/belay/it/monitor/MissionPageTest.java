package dev.belay.it.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** Pauses and cleanups, on the live page and in the report. */
class MissionPageTest extends OnPage {
  private static final String TIDY = "<b>tidy";

  private Tree start(Tree tree) {
    return start(tree, ofSeconds(1));
  }

  private void pause(Tree tree) {
    var paused = tree.pause();
    bench.tickFor(tree, ofSeconds(1));
    assertThat(paused).isCompletedWithValue(true);
  }

  private void setLow(Tree tree, boolean low) {
    tree.blackboard().set("low", low);
    tree.tick();
  }

  @Test
  void pausedBranchIsNeitherRunningNorHalted() throws IOException {
    openLive();
    Tree tree = start(scene.order());

    setLow(tree, true);
    browser.expect(".goal header", "drive stopping for a pause");
    bench.tickFor(tree, ofSeconds(1));

    browser.expect(".node.paused .name", "pick", "drive");
    browser.expect(".node.running .name", TIDY, "battery", "charge");
    browser.expect(".node:is(.halted, .stale), .halt, .error, .halt-line");
    browser.expect("[data-uid='2'] .badge.paused", "its condition held");
    browser.expect("#result", "RUNNING");
    browser.expect("#notices", "pick is paused");
    browser.expect(".pause .cause", "battery : its condition held");
    browser.expect(".pause .trigger", "Set off by is low SUCCESS low true code low");
    browser.expect(
        ".pause li", "1 drive CANCELED for a pause cancel +0.0 ms · stopped +200 ms", "2 pick");
    browser.expect(".lane .outcome.paused", "CANCELED for a pause", "paused");
    browser.click("[data-uid='6']");
    assertThat(browser.texts("#node").get(0))
        .contains(
            "drive PAUSED",
            "0 failures · 0 halts · 1.00 s · 1 pause for",
            "Pause battery : its condition held",
            "result CANCELED for a pause");
    browser.screenshot("paused-branch");

    setLow(tree, false);
    bench.tickFor(tree, ofSeconds(2));

    browser.expect(".node.running .name", TIDY, "battery", "pick", "drive");
    browser.expect("[data-uid='5']:not(.stale).success .name", "plan");
    browser.expect(".pause .standing", "resumed after 2.00 s");
    browser.expect(".badge.paused, #notices .chip");
    tree.close();
  }

  @Test
  void pausedMissionSaysSoUntilItIsHalted() throws IOException {
    openLive();
    Tree tree = start(scene.order());

    pause(tree);

    browser.expect("#result", "PAUSED");
    browser.expect(".node.paused .name", TIDY, "battery", "pick", "drive");
    browser.expect(".node.running, #notices .chip");
    browser.expect(".badge.paused", "the tree was paused");
    browser.expect(".pause .cause", "the tree was paused");
    browser.screenshot("paused-mission");

    tree.halt();

    browser.expect("#result", "HALTED");
    browser.expect(".pause .standing .chip", "halted");
    browser.expect(".node.halted .name", TIDY, "battery", "pick", "drive");
  }

  @Test
  void statisticsKeepPausesApartFromHaltsAndRunningTime() throws IOException {
    Tree tree = start(scene.order());
    pause(tree);
    tree.resume();
    bench.tickFor(tree, ofSeconds(1));
    tree.halt();
    openReport();

    browser.click("[data-tab=statistics]");

    assertThat(browser.texts("[data-row='6']").get(0))
        .matches("drive Move 1 0 0 1 2\\.0\\d s 1 1\\.0\\d s");
    assertThat(browser.texts("[data-cleanups='1'] tbody tr"))
        .singleElement()
        .asString()
        .startsWith("HALTED 1 0 ");
    browser.screenshot("statistics-paused");
  }

  @Test
  void cleanupAfterAHaltIsAPartOfTheSameRun() throws IOException {
    start(scene.order()).halt();
    openReport();

    browser.expect("#result", "HALTED");
    browser.expect("#notices .chip, #runs:not([hidden])");
    browser.expect("[data-uid='8'].success:not(.stale) .badge.cleanup", "cleanup: HALTED");
    browser.expect("article.cleanup .cause", TIDY + " : cleanup after HALTED");
    browser.expect("article.cleanup .chip", "finished");
    browser.expect(".lane .outcome", "CANCELED", "finished", "SUCCEEDED");

    browser.click("#back");

    browser.expect("#result", "CLEANING UP");
    browser.expect(".node.running .name", "stow");
    browser.expect("article.cleanup .chip", "under way");
    browser.screenshot("cleaning-up");
    browser.click("[data-cleanup]");
    browser.expect("#whole-run:not([hidden])", "Show the whole run");
    browser.expect("article.cleanup .chip", "finished");
  }

  @Test
  void cleanupThatDidNotFinishIsCalledOutWithWhy() throws IOException {
    Tree tree = start(scene.order());
    scene.arm.script().runForever();
    tree.close();
    bench.clock().advance(ofMillis(300));
    openReport();

    browser.expect("#result", "HALTED");
    browser.expect("#notices .failure", "The cleanup of " + TIDY + " did not finish in 1000 ms");
    browser.expect("[data-uid='8'] .badge.failure", "cleanup did not finish");
    browser.expect("article.cleanup .why", "It did not finish in 1000 ms");
    browser.expect(".lane .outcome.failure", "did not finish");
    browser.click("[data-uid='8']");
    assertThat(browser.texts("#node").get(0))
        .contains("Latest cleanup did not finish", "cause SHUTDOWN why did not finish in 1000 ms");
    browser.expect("#top b, #halts b, #lanes b");
    browser.screenshot("cleanup-unfinished");
  }

  @Test
  void cleanupThatOutlastsTheRootCanBePaused() {
    openLive();
    Tree tree =
        start(
            bench.tree(
                """
                <ForceSuccess><Timeout msec="100">
                  <TryFinally><Sleep msec="9000"/><Sleep name="rest" msec="2000"/></TryFinally>
                </Timeout></ForceSuccess>
                """));
    browser.expect("#result", "CLEANING UP");

    pause(tree);
    browser.expect("#result", "PAUSED");
    browser.expect(".node.paused .name", "rest");
    browser.expect("article.cleanup .chip", "paused");

    tree.resume();
    bench.run(tree);
    browser.expect("#result", "SUCCESS");
  }

  @Test
  void restoredTreeShowsWhereItStood() {
    Tree first = scene.order();
    bench.tickFor(first, ofSeconds(1));
    pause(first);
    Tree second = scene.order();
    second.restore(first.progress());
    openLive();

    start(second);

    browser.expect(".node.running .name", TIDY, "battery", "pick", "drive");
    browser.expect("[data-uid='5']:not(.stale).success .name", "plan");
    second.close();
  }

  @Test
  void pauseOutlastsACatchingUpAfterDroppedTransitions() throws IOException {
    Tree tree = start(scene.order());
    pause(tree);
    monitor().close();
    String statuses =
        """
        {"t":2000000,"event":"statuses","run":1,"statuses":\
        ["RUNNING","RUNNING","IDLE","RUNNING","SUCCESS","RUNNING","IDLE","IDLE"]}""";
    Files.write(trace, List.of(Files.readString(trace).strip(), statuses));

    openReport();

    browser.expect("#notices .chip");
    browser.expect(".node.paused .name", TIDY, "battery", "pick", "drive");
  }

  /** Commit 513fb56 wrote it. */
  @Test
  void traceFromBeforePausesAndCleanupsOpensWhole() throws IOException {
    Path old = folder.resolve("old.jsonl");
    try (InputStream in = requireNonNull(getClass().getResourceAsStream("halt-v1.jsonl"))) {
      Files.copy(in, old);
    }

    openReport(old);

    browser.expect("#result", "FAILURE");
    browser.expect("#notices .chip");
    browser.expect(".node.halted .badge", "halt 1", "halt 3", "halt 2");
    browser.expect(
        ".halt li",
        "1 <script> CANCELED cancel +0.0 ms · stopped +200 ms",
        "2 reach CANCELED cancel +0.0 ms · stopped +30 ms",
        "3 Timeout");
    browser.click("[data-tab=statistics]");
    assertThat(browser.texts("#node-columns th:not([hidden])")).doesNotContain("Pauses");
  }

  /** {@code belay demo --trace} of commit 513fb56 wrote it. */
  @Test
  void demoOfTheFirstReleaseOpensWhole() throws IOException {
    Path old = folder.resolve("old.jsonl");
    try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("demo-v1.jsonl.gz"))) {
      Files.copy(in, old);
    }

    openReport(old);

    browser.expect("#result", "SUCCESS");
    browser.expect("#notices .chip");
    browser.expect("#clock", "7.196 s of 7.196 s");
    assertThat(browser.texts(".node")).hasSize(11);
    browser.expect(
        ".halt li",
        "1 drive_to_shelf CANCELED cancel +0.4 ms · stopped +292 ms",
        "2 reach_out CANCELED cancel +0.4 ms · stopped +13 ms");
    browser.expect(".lane .outcome", "CANCELED", "CANCELED", "SUCCEEDED", "SUCCEEDED");
    browser.expect("#map .place", "dock");
    assertThat(text("#position")).startsWith("-0.49, ");
    browser.click("#slider");
    assertThat(browser.texts(".goal dt")).contains("distance_remaining", "joint_names");
  }
}
