package dev.belay.it.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.belay.core.Tree;
import dev.belay.it.support.Await;
import dev.belay.monitor.RobotView;
import dev.belay.monitor.Scene;
import dev.belay.sim.kit.ServerScript;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.WheelInput;

/** The live page and the report, in a browser. */
class PageTest extends OnPage {
  private static final String HALTED_LANES = ".lane .outcome.halted";

  private final AtomicReference<RobotView.Pose> pose =
      new AtomicReference<>(new RobotView.Pose(0, 0, 0));

  @BeforeEach
  void addRobot() {
    RobotView robot =
        new RobotView() {
          @Override
          public Floor floor() {
            return new Floor(
                new Area(-6, -3, 6, 3),
                List.of(new Area(3, -1, 4, 1)),
                Map.of("dock", new Pose(-1, 0, 0)));
          }

          @Override
          public Pose pose() {
            return pose.get();
          }
        };
    outputs.robot(robot);
  }

  private void expectTheHalt() {
    browser.expect(".node.halted .name", "<script>", "Timeout", "reach");
    browser.expect(".node.halted .badge", "halt 1", "halt 3", "halt 2");
    browser.expect(".halt .cause", "fetch : failure_count reached");
    browser.expect(
        ".halt li",
        "1 <script> CANCELED cancel +0.0 ms · stopped +200 ms",
        "2 reach CANCELED cancel +0.0 ms · stopped +30 ms",
        "3 Timeout");
    browser.expect(".lane .name", "<script>", "reach");
    browser.expect(HALTED_LANES, "CANCELED", "CANCELED");
    assertThat(browser.texts(".lane :is(.halt-mark, .cancel-mark, .end-mark)")).hasSize(6);
    browser.expect("#result", "FAILURE");
    browser.expect("#goals", "No goal is live.");
  }

  private void expectTheGoalsRunning() {
    browser.expect(
        ".node.running .name", "mission", "fetch", "<script>", "Timeout", "reach", "watch");
    browser.expect(".goal header", "<script> running", "reach running");
    browser.expect("#halts", "None so far.");
  }

  private void expectNoMarkupFromTheTree() {
    assertThat(browser.texts("#blackboard dd")).contains(Scene.MARKUP);
    assertThat(browser.texts("img, body script:not(#trace)")).isEmpty();
    assertThat(browser.script("return document.title")).isEqualTo("Main · Belay");
  }

  @Test
  void livePageFollowsAHalt() throws IOException {
    openLive();
    browser.expect("#waiting:not([hidden])", "Waiting for a tree to start…");
    pose.set(new RobotView.Pose(1.25, 0.5, 0));
    Tree tree = start(scene.mission(), ofSeconds(2));

    expectTheGoalsRunning();
    browser.expect(".goal .values", "angular_distance_traveled 0.75");
    browser.expect("#position", "1.25, 0.50 m");
    assertThat(browser.attribute("#map .robot", "transform")).startsWith("translate(1.25 -0.5)");
    browser.click("[data-uid='4']");
    assertThat(browser.texts("#node").get(0))
        .contains("<script> RUNNING", "in angle {angle} = 1.5");
    browser.screenshot("live-10");

    tree.blackboard().set("spill", true);
    tree.tick();
    browser.expect(".goal header", "<script> stopping");
    bench.clock().advance(ofMillis(300));
    expectTheHalt();
    expectNoMarkupFromTheTree();

    monitor().close();
    browser.expect("#source", "Ended");
    expectTheHalt();
  }

  @Test
  void reportShowsTheHaltAndGoesBackInTime() throws IOException {
    scene.spill(start(scene.mission(), ofSeconds(2)));
    openReport();

    expectTheHalt();
    expectNoMarkupFromTheTree();
    browser.expect("#notices", "");
    assertThat(browser.script("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
    browser.screenshot("report-10");

    browser.click("#slider");
    expectTheGoalsRunning();
    browser.click("#forward");
    browser.expect(".node.halted .name", "<script>", "Timeout", "reach");
    browser.click("#back");
    expectTheGoalsRunning();
    browser.click("#play");
    expectTheHalt();
    browser.click("#now");
    browser.click("[data-halt]");
    browser.expect("#whole-run:not([hidden])", "Show the whole run");
    browser.screenshot("report-10-halt");
  }

  @Test
  void reportCountsRunsAndWhereSequencesEnded() throws IOException {
    scene.base.script().succeedAfter(ofMillis(300));
    Tree tree =
        bench.tree(
            """
            <Repeat num_cycles="4"><ForceSuccess><Timeout msec="500">
              <Sequence name="steps">
                <Script name="count" code="n += 1"/>
                <ScriptCondition name="not first" code="n != 1"/>
                <Sleep name="nap" msec="400" _skipIf="n != 4"/>
                <Move name="go" angle="1"/>
              </Sequence>
            </Timeout></ForceSuccess></Repeat>
            """,
            bench.options().set("n", 0));
    start(tree, ofSeconds(5));
    bench.clock().advance(ofSeconds(1));
    openReport();

    browser.click("[data-tab=statistics]");

    assertThat(browser.texts("[data-row='4']").get(0)).matches("steps Sequence 4 2 1 1 1\\.1\\d s");
    browser.expect("[data-row='6']", "not first ScriptCondition 4 3 1 0 0.0 ms");
    browser.expect("[data-row='7']", "nap Sleep 1 1 0 0 400 ms");
    browser.expect(
        "[data-sequence='4'] tbody tr", "count 0 0", "not first 1 0", "nap 0 0", "go 0 1");
    browser.screenshot("statistics");
  }

  @Test
  void traceThatWasCutShortStillOpens() throws IOException {
    scene.spill(start(scene.mission(), ofSeconds(2)));
    monitor().close();
    String whole = Files.readString(trace);
    Files.writeString(trace, whole.substring(0, whole.indexOf("\"event\":\"halt\"")));

    openReport();

    browser.expect(
        "#notices .chip",
        "The state of 2 goals is unknown: the robot may still be moving",
        "1 line unreadable",
        "The trace is incomplete");
    browser.expect("#result", "UNKNOWN, last seen RUNNING");
    browser.expect(".goal header", "<script> state unknown", "reach state unknown");
    browser.expect(".lane .outcome", "state unknown", "state unknown");
    browser.screenshot("killed");
    browser.click("#slider");
    browser.expect(".goal header", "<script> running", "reach running");
  }

  @Test
  void goalInDoubtIsCalledOutAndCarriedIntoTheNextRun() throws IOException {
    scene.base.script().onCancel(ServerScript.OnCancel.REFUSE);
    openLive();
    Tree first = start(scene.mission(), ofSeconds(1));
    bench.expectLeftRunning(scene.base.goal(0));
    first.close();
    bench.clock().advance(ofSeconds(4));
    Tree second = start(bench.tree("<Sleep name='next' msec='5000'/>"), ofSeconds(1));

    browser.expect(".node .name", "next");
    browser.expect("#notices", "1 goal in doubt: the robot may still be moving");
    browser.expect(".lane .outcome", "in doubt: REFUSED");

    browser.click("#runs option[value='1']");
    browser.expect("#result", "HALTED");
    browser.expect(".halt .cause", "the tree was closed");
    browser.screenshot("doubt");
    second.close();
  }

  @Test
  void failureIsExplainedEvenWhenNoGoalLeft() throws IOException {
    scene.base.script().reject(true);
    String xml =
        "<Fallback><Move name='first' angle='1'/><Move name='second' angle='{unset}'/></Fallback>";
    start(bench.tree(xml), ofSeconds(1));
    openReport();

    browser.expect(".error .chip", "INVALID_GOAL", "REJECTED");
    assertThat(browser.texts(".error p").get(0)).contains("{unset}");
    browser.expect(".lane .outcome", "REJECTED");
    browser.screenshot("failures");
  }

  @Test
  void trimmedHistoryShowsNoTimeThatItLacks() {
    URI page = servePage();
    Tree tree = start(bench.tree("<Sleep msec='999999'/>"), ofSeconds(1));
    // The server keeps 8 MB.
    for (int n = 0; n < 60; n++) {
      for (int key = 0; key < 10; key++) {
        tree.blackboard().set("filler" + key, n + "x".repeat(16_000));
      }
      bench.tickFor(tree, ofMillis(100));
    }
    pose.set(new RobotView.Pose(4, 2, 0));
    bench.tickFor(tree, ofSeconds(1));
    Await.until(
        "the server has it all",
        () -> Files.exists(trace) && contentOf(trace.toFile(), UTF_8).contains("\"x\":4"));
    browser.open(page);
    browser.expect("#position", "4.00, 2.00 m");

    browser.type("#slider", Keys.HOME);

    String time = text("#clock").replaceFirst(" of .*", "");
    browser.expect("#notices", "Incomplete before " + time);
    assertThat(text("#position")).isIn("0.00, 0.00 m", "position unknown");
  }

  @Test
  void largeTreeUnfoldsWhereItRuns() throws IOException {
    URI page = servePage();
    Tree tree = start(scene.warehouse(folder), ofMillis(22_300));
    browser.open(page);

    browser.expect(
        ".node.running .name",
        "while safe",
        "round",
        "aisle 3",
        "shelf 25",
        "scan once",
        "Timeout",
        "approach",
        "drive",
        "aim camera");
    assertThat(browser.texts(".node")).hasSize(26);
    browser.screenshot("live-500");
    scene.spill(tree);
    browser.expect(HALTED_LANES, "CANCELED", "CANCELED");
    openReport();
    browser.screenshot("report-500");

    browser.click("#unfold");
    assertThat(browser.texts(".node")).hasSize(500);
    browser.screenshot("report-500-unfolded");
    browser.click("#fit");
    browser.screenshot("report-500-fit");
    browser.find("#find").sendKeys("shelf 70", Keys.ENTER);
    browser.expect(".node.selected .name", "shelf 70");
    browser.click(".node.selected .fold");
    assertThat(browser.texts(".node")).hasSize(494);
    browser.expect(".node.selected .fold", "+6");

    var before = browser.find(".node.selected .box").getRect();
    browser.actions().dragAndDropBy(browser.find("#tree"), -90, -40).perform();
    var dragged = browser.find(".node.selected .box").getRect();
    assertThat(dragged.getPoint()).isEqualTo(before.getPoint().moveBy(-90, -40));
    browser
        .actions()
        .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(browser.find("#tree")), 0, -200)
        .perform();
    browser.eventually(
        () ->
            assertThat(browser.find(".node.selected .box").getRect().width)
                .isGreaterThan(dragged.width));
  }
}
