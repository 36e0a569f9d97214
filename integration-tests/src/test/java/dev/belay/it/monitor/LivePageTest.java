package dev.belay.it.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.it.support.Relay;
import dev.belay.monitor.Monitor;
import dev.belay.sim.kit.ServerScript;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page says that it is live only while it is. */
class LivePageTest extends OnPage {
  private static final String DOUBT = "1 goal in doubt: the robot may still be moving";

  @Test
  void sliderAtItsEndFollowsAgainAndADoubtShowsAtAnyPosition() {
    scene.base.script().onCancel(ServerScript.OnCancel.REFUSE);
    openLive();
    Tree tree = start(scene.mission(), ofSeconds(2));
    bench.expectLeftRunning(scene.base.goal(0));
    browser.expect("#clock", "2.000 s of 2.000 s");

    browser.type("#slider", Keys.HOME);
    browser.expect("#source", "Looking back");
    scene.spill(tree);
    bench.clock().advance(ofSeconds(4));
    browser.expect("#notices .chip", DOUBT);
    browser.expect(".goal .chip.doubt", "in doubt: REFUSED");
    assertThat(text("#clock")).startsWith("0.000 s of");

    browser.type("#slider", Keys.END);
    browser.expect("#source", "Live");
    bench.clock().advance(ofSeconds(60));
    browser.eventually(() -> assertThat(text("#clock")).matches("(66\\.\\d+ s) of \\1"));
  }

  @Test
  void linkThatFallsSilentIsNotLive() throws IOException {
    try (Relay link = Relay.to(servePage().getPort())) {
      Tree tree = start(scene.mission(), ofSeconds(1));
      browser.open(link.uri());
      browser.expect("#clock", "1.000 s of 1.000 s");
      browser.expect("#result, #source", "RUNNING", "Live");

      link.setSilent(true);
      browser.expect("#result, #source", "UNKNOWN, last seen RUNNING", "Disconnected");
      browser.expect(
          "#notices .chip",
          "The state of 2 goals is unknown: the robot may still be moving",
          "No data since 1.000 s");

      link.setSilent(false);
      browser.expect("#result, #source, #notices .chip", "RUNNING", "Live");
      scene.spill(tree);
    }
  }

  @Test
  void openPageMissesNoRunHoweverShort() throws IOException {
    URI page = servePage();
    browser.open(page);
    start(bench.tree("<AlwaysSuccess/>"), ofMillis(1));
    browser.expect("#result", "SUCCESS");
    monitor().close();
    var samePort =
        Monitor.builder()
            .page(new InetSocketAddress(InetAddress.getLoopbackAddress(), page.getPort()));

    try (Monitor next = samePort.start()) {
      Tree tree = bench.tree("<AlwaysFailure/>");
      next.watch(tree);
      tree.tick();
    }
    browser.expect("#result, #source, #notices .chip", "FAILURE", "Ended");

    samePort.start().close();
    browser.expect(
        "#notices .chip", "This is an earlier run: the new command has not started a tree");
  }

  @Test
  void tabPassesTheLiveGoalsWhileTheyChange() {
    openLive();
    Tree tree = start(scene.mission(), ofSeconds(1));
    browser.expect(".goal header", "<script> running", "reach running");
    browser.type("details:has(#goals) summary", Keys.TAB);
    browser.expect(":focus", "<script>");

    bench.tickFor(tree, ofSeconds(1));
    browser.expect(".goal .times", "/base · 2.00 s", "/arm · 2.00 s");

    browser.expect(":focus", "<script>");
    browser.actions().sendKeys(Keys.TAB, Keys.ENTER).perform();
    browser.expect(".node.selected .name", "reach");
    browser.actions().sendKeys(Keys.TAB).perform();
    browser.expect(":focus", "Halts, pauses, cleanups, failures");
    scene.spill(tree);
  }
}
