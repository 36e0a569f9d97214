package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.it.monitor.Browser;
import dev.belay.it.support.Await;
import dev.belay.it.support.Relay;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The page with a real map, real transforms, and the replanning of Nav2's default tree. */
class PageOnNav2 extends OnNav2 {
  private static final String FAILURES = ".lane .failure, .error";

  @Override
  void prepare() {
    robot.startNav2(Nav2.Navigator.BELAY_WITH_PAGE, "default_server_timeout:=1000");
  }

  @Test
  void theNavigatorsLivePageShowsTheMapTheRobotAndItsPlan() throws IOException {
    var passenger = new Passenger(base);
    String port = robot.nav2().navigator().await("The live page is at .*:(\\d+)/").group(1);
    try (Browser browser = new Browser();
        Relay tunnel = robot.host().tunnelTo(Integer.parseInt(port))) {
      browser.open(tunnel.uri());
      browser.expect("#source", "Live");

      int first = passenger.go(10, 0);
      Await.until("the base drives", () -> base.pose().x() > 1);
      expectPlanTo(browser, 10, 0);
      browser.screenshot("nav2-live");
      int second = passenger.go(3, 1);
      expectPlanTo(browser, 3, 1);
      assertThat(passenger.resultOf(first).state()).isEqualTo("ABORTED");
      assertThat(passenger.resultOf(second).state()).isEqualTo("SUCCEEDED");

      expectAnArrivalWithReplanning(browser);
      browser.expect("#source", "Live");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void theReportOfARunShowsThemToo() throws IOException {
    Path trace = robot.host().folder().resolve("run.jsonl");
    robot
        .belay("run", SourcedRos.defaultTree(), "--set", "goal=2;1;0", "--trace", trace)
        .expectExit(0);
    robot.belayWithoutRos("report", trace).expectExit(0);

    try (Browser browser = new Browser()) {
      browser.open(trace.resolveSibling("run.html").toUri());
      expectAnArrivalWithReplanning(browser);
      expectPlanTo(browser, 2, 1);
      browser.screenshot("nav2-report");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  private void expectAnArrivalWithReplanning(Browser browser) throws IOException {
    browser.expect("#result", "SUCCESS");
    assertThat(base.count("follow_path", "ABORTED"))
        .as("the goals that were replaced")
        .isPositive();
    browser.expect(".lane .name", "ComputePathToPose", "FollowPath");
    assertThat(browser.texts(".lane .update-mark")).isNotEmpty();
    assertThat(browser.texts(".lane").get(1)).containsPattern("SUCCEEDED .* \\d+ updates?");
    browser.expect(FAILURES);
    browser.eventually(
        () -> {
          List<Double> shown = numbers(browser.texts("#position").get(0).replace(" m", ""));
          assertThat(base.pose().distanceTo(shown.get(0), shown.get(1))).isLessThan(0.1);
        });
    expectTheBasesFloor(browser);
  }

  /** It is 24 m by 6 m from (-3, -3), with a wall at y = 1.4 in its corner. */
  private static void expectTheBasesFloor(Browser browser) throws IOException {
    assertThat(browser.attribute("#map g:has(> image)", "transform")).startsWith("translate(-3 3)");
    assertThat(browser.attribute("#map image", "width")).isEqualTo("24");
    String png = browser.attribute("#map image", "href").replaceFirst(".*,", "");
    BufferedImage map = ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(png)));
    assertThat(map.getRGB(5, 59 - 44) >>> 24).as("the wall's opacity").isEqualTo(255);
    assertThat(map.getRGB(5, 44) >>> 24).as("the floor's opacity").isZero();
  }

  private static void expectPlanTo(Browser browser, double x, double y) {
    browser.eventually(
        () -> {
          String points = browser.attribute("#map .plan", "points");
          assertThat(points).isNotEmpty();
          List<Double> end = numbers(points.substring(points.lastIndexOf(' ') + 1));
          assertThat(end.get(0)).isCloseTo(x, within(0.15));
          assertThat(-end.get(1)).isCloseTo(y, within(0.15));
        });
  }

  private static List<Double> numbers(String text) {
    return Arrays.stream(text.split(",", -1)).map(Double::valueOf).toList();
  }
}
