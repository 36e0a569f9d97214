package dev.belay.it.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ClearEntireCostmap;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.sensor_msgs.BatteryState;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.ScriptedPublisher;
import dev.belay.sim.kit.ServerScript;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The page says why things happened, and shows the values as they were. */
class ReasonsPageTest extends OnPage {
  @BeforeEach
  void addNodes() {
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
  }

  private static Path path(int poses) {
    return Path.builder().poses(Collections.nCopies(poses, PoseStamped.builder().build())).build();
  }

  private void replan(Tree tree, int poses) {
    tree.blackboard().set("path", path(poses));
    bench.tickFor(tree, ofSeconds(1));
  }

  @Test
  void replanningIsOneLaneAndOnlyARealAbortIsAFailure() throws IOException {
    var controller = bench.server(FollowPath.TYPE, "follow_path");
    controller
        .script()
        .onNewGoal(ServerScript.OnNewGoal.ABORT_OLD)
        .abortAfter(ofMillis(2500))
        .feedbackEvery(ofMillis(100), FollowPath.Feedback.builder().build());
    openLive();
    Tree tree =
        start(
            bench.tree("<FollowPath path='{path}'/>", bench.options().set("path", path(1))),
            ofSeconds(1));
    replan(tree, 2);
    controller.script().reject(true);
    replan(tree, 3);
    controller.script().reject(false);
    replan(tree, 40);

    browser.expect(".lane", "FollowPath /follow_path running 4.00 s · 2 updates");
    browser.expect(".lane .update-mark", "", "");
    browser.expect(".lane .failure, .error");
    browser.expect(".goal header, #blackboard dd", "FollowPath running", "40 poses");

    bench.run(tree);
    bench.clock().advance(ofMillis(1));
    browser.expect(".lane .outcome.failure, .error .chip", "ABORTED", "ABORTED");
    browser.expect(".lane .end-mark.failure", "");
    monitor().close();
    assertThat(Files.readAllLines(trace))
        .filteredOn(line -> line.contains("\"result\":\"ABORTED\""))
        .extracting(line -> line.contains("\"replaced\":true"))
        .containsExactly(true, true, false);
  }

  @Test
  void aSuccessIsNoHaltAlthoughItsInnerServersAnswerLate() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    var inner = bench.server(Fibonacci.TYPE, "inner");
    var outer = bench.server(Fibonacci.TYPE, "outer");
    openLive();
    Tree tree =
        start(
            bench.tree(
                "<RosAction name='go' action_name='outer' type='example_interfaces/action/Fibonacci' inner_actions='inner'/>"),
            ofSeconds(1));

    inner.freeze();
    outer.goal(0).succeed(Fibonacci.Result.builder().build());
    bench.tickFor(tree, ofMillis(300));
    browser.expect(".lane .outcome.waiting", "ended, and its inner goals are stopping");

    inner.thaw();
    bench.clock().advance(ofSeconds(1));
    browser.expect(".lane .outcome.success", "SUCCEEDED");
    browser.expect(".lane .halted, .lane .halt-mark");
  }

  @Test
  void deadBatteryTopicIsNotAFlatBattery() throws IOException {
    ScriptedPublisher<BatteryState> battery = bench.publisher(BatteryState.TYPE, "/battery_status");
    String xml =
        """
        <ReactiveSequence name="guard">
          <Inverter><IsBatteryLow name="low" min_battery="0.2"/></Inverter>
          <Move angle="1"/>
        </ReactiveSequence>""";
    Tree flat = bench.tree(xml);
    battery.publish(BatteryState.builder().percentage(0.9f).build());
    start(flat, ofSeconds(1));
    battery.publish(BatteryState.builder().percentage(0.125f).build());
    bench.run(flat);
    Tree dead = bench.tree(xml);
    battery.publish(BatteryState.builder().percentage(0.9f).build());
    start(dead, ofSeconds(7));
    bench.clock().advance(ofSeconds(1));
    openReport();

    String why = "STALE: /battery_status has been silent for over 5000 ms";
    browser.expect(".halt .trigger", "Set off by low SUCCESS " + why + " min_battery 0.2");
    browser.expect(".error header .chip, .badge.failure", "STALE", "STALE");
    browser.click(".trigger .link");
    browser.expect("#node .why", why);
    browser.screenshot("dead-topic");

    browser.click("#runs option[value='1']");
    browser.expect(".halt .trigger", "Set off by low SUCCESS read 0.125 min_battery 0.2");
    browser.expect(".error, .badge.failure");
  }

  @Test
  void eachOfTwoHaltsInATickOpensWithTheValueThatSetItOff() throws IOException {
    String xml =
        """
        <Parallel>
          <Fallback>
            <ReactiveSequence name="first">
              <ScriptCondition name="cool" code="heat &lt; 80"/><Sleep name="a" msec="9000"/>
            </ReactiveSequence>
            <Script code="heat := 0; mode := 'rest'"/>
          </Fallback>
          <Switch2 name="second" variable="{mode}" case_1="work" case_2="rest">
            <Sleep name="b" msec="9000"/><AlwaysSuccess/><AlwaysFailure/>
          </Switch2>
        </Parallel>""";
    Tree tree =
        start(bench.tree(xml, bench.options().set("heat", 20).set("mode", "work")), ofSeconds(1));
    tree.blackboard().set("heat", 95);
    tree.tick();
    openReport();

    browser.expect(".halt .trigger", "mode rest", "Set off by cool FAILURE heat 95 code heat < 80");
    browser.expect(".halt li", "1 b");
    browser.click("[data-halt='1']");
    browser.expect(".halt li", "1 a");
    browser.expect(".node:has(.badge.halted rect) .name", "first", "cool", "a");
    browser.click("[data-open='2']");
    browser.expect(".halt li", "1 b");
  }

  @Test
  void serviceCallsAreOnTheTimelineAndTheFirstOfManyFailuresIsListed() throws IOException {
    bench.service(ClearEntireCostmap.TYPE, "quick").delayReplies(ofMillis(40));
    bench.service(ClearEntireCostmap.TYPE, "mute").dropReplies(99);
    scene.base.script().reject(true);
    String xml =
        """
        <Sequence>
          <ClearEntireCostmap name="clear" service_name="quick"/>
          <Fallback>
            <ClearEntireCostmap name="wipe" service_name="mute" server_timeout="300"/>
            <RetryUntilSuccessful num_attempts="30"><Move angle="1"/></RetryUntilSuccessful>
          </Fallback>
        </Sequence>""";
    start(bench.tree(xml), ofSeconds(5));
    openReport();

    browser.expect(".lane .name", "clear", "wipe", "Move");
    browser.expect(".lane .outcome", "answered", "RESPONSE_TIMEOUT", "REJECTED");
    assertThat(browser.texts(".lane").get(0)).isEqualTo("clear /quick answered 40 ms");
    browser.expect("#lane-count", "30 goals, 2 calls");
    browser.expect(".error:last-child p", "/mute did not answer in 300 ms");
    browser.screenshot("calls");
    browser.click("[data-more]");
    assertThat(browser.texts(".error")).hasSize(31);
  }

  @Test
  void numbersKeepTheirDigits() throws IOException {
    var values =
        bench
            .options()
            .set("a", 12345.678)
            .set("b", 9_007_199_254_740_993L)
            .set("c", List.of(Long.MIN_VALUE, new BigInteger("18446744073709551615")))
            .set("d", "\":12345678901234567890")
            .set("e", 47.3769123)
            .set("f", 1e5 / 3);
    start(bench.tree("<AlwaysSuccess/>", values), ofMillis(1));
    openReport();

    browser.expect(
        "#blackboard dd",
        "12345.678",
        "9007199254740993",
        "[-9223372036854775808, 18446744073709551615]",
        "\":12345678901234567890",
        "47.3769123",
        "≈33333.333");
  }

  @Test
  void portShowsWhatTheNodeStartedWith() throws IOException {
    scene.base.script().succeedAfter(ofMillis(30));
    String xml =
        """
        <Sequence>
          <Sleep msec="20"/><Script code="angle := 2"/><Move angle="{angle}"/><Script code="angle := 3"/>
        </Sequence>""";
    start(bench.tree(xml, bench.options().set("angle", 1)), ofSeconds(1));
    openReport();

    browser.click("[data-uid='4']");
    browser.click("#back");

    assertThat(text("#node")).contains("Move RUNNING", "in angle {angle} = 2");
  }
}
