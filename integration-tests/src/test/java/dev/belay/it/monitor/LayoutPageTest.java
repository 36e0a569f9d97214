package dev.belay.it.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page on a small laptop and on a phone. */
class LayoutPageTest extends OnPage {
  private static final String PLACE =
      "the_second_loading_bay_behind_the_cold_store_on_the_north_side";

  private void openWarehouse() throws IOException {
    scene.arm.script().succeedAfter(ofMillis(600));
    String xml =
        """
        <root BTCPP_format="4" main_tree_to_execute="NightShiftInTheWarehouse">
          <BehaviorTree ID="NightShiftInTheWarehouse">
            <Sequence name="count_the_stock_in_every_aisle_of_the_hall">
              <AlwaysSuccess name="aisle_10"/>
              <SubTree name="aisle_1" ID="ScanShelves" place="{where}"/>
            </Sequence>
          </BehaviorTree>
          <BehaviorTree ID="ScanShelves">
            <KeepRunningUntilFailure><Move name="drive_to_the_next_shelf" angle="1" resumable="true"/></KeepRunningUntilFailure>
          </BehaviorTree>
        </root>""";
    Tree tree =
        bench.tree(
            Files.writeString(folder.resolve("night.xml"), xml),
            bench.options().set("where", PLACE));
    start(tree, ofSeconds(1));
    var paused = tree.pause();
    bench.tickFor(tree, ofSeconds(1));
    assertThat(paused).isCompletedWithValue(true);
    tree.resume();
    bench.tickFor(tree, ofSeconds(1));
    tree.halt();
    bench.clock().advance(ofSeconds(1));
    openReport();
  }

  /** The elements that match must be there, with all their text, and inside their container. */
  private void expectWhole(String selector, String container) {
    assertThat(browser.texts(selector)).as(selector).isNotEmpty();
    Object cut =
        browser.script(
            """
            return [...document.querySelectorAll(arguments[0])].filter(each => {
              const [own, room] = [each, each.closest(arguments[1])].map(it => it.getBoundingClientRect());
              const overflows = each instanceof HTMLElement &&
                  (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1);
              return overflows || own.left < room.left - 1 || own.right > room.right + 1 ||
                  each.textContent.endsWith('…');
            }).map(each => each.textContent);
            """,
            selector,
            container);
    assertThat((List<?>) cut).as(selector).isEmpty();
  }

  private void find(String text) {
    browser.find("#find").clear();
    browser.type("#find", text, Keys.ENTER);
  }

  @Test
  void laptopShowsWholeTablesAndValuesAndFindsTheBestMatchFirst() throws IOException {
    openWarehouse();

    find("aisle_1");
    browser.expect(".node.selected .name", "aisle_1");
    browser.type("#find", Keys.ENTER);
    browser.expect(".node.selected .name", "aisle_10");
    find("scanshelves");
    browser.expect(".node.selected .name", "aisle_1");

    browser.expect("#node dd", "{where} = " + PLACE);
    expectWhole("#node dd, #blackboard dd", "aside");
    expectWhole(".lane .name, .lane text:last-child", "svg");
    browser.screenshot("laptop");
    browser.click("[data-tab=statistics]");
    expectWhole("#statistics table", "section");
    browser.screenshot("laptop-statistics");
  }

  @Test
  void phoneShowsTheTappedNodeAndScrollsWithoutStoppingTime() throws IOException {
    browser.resize(390, 844);
    openWarehouse();
    expectWhole("h1, #tools button, #clock, #key > span", "body");
    expectWhole(".lane .name, .lane text:last-child, #axis text", "svg");
    assertThat(text("[data-uid='5'] .name").replace(" ", "")).isEqualTo("drive_to_the_next_shelf");
    browser.screenshot("phone");

    browser.touch(".node.halted[data-uid='5'] .box", 0);
    assertThat(text("#node header")).startsWith("drive_to_the_next_shelf");
    assertThat(
            (Number)
                browser.script(
                    "return arguments[0].getBoundingClientRect().bottom",
                    browser.find("#node header")))
        .matches(bottom -> bottom.doubleValue() > 0 && bottom.doubleValue() < 844);
    browser.screenshot("phone-node");
    browser.touch("[data-close]", 0);
    browser.expect("#node-section:not([hidden])");

    String end = text("#clock");
    browser.touch("#lane-scroller", 60);
    assertThat(text("#clock")).isEqualTo(end);
    browser.screenshot("phone-timeline");
    browser.eventually(
        () -> {
          // A tap that comes while the page still glides only stops it.
          browser.touch("#lane-scroller", 0);
          assertThat(text("#clock")).isNotEqualTo(end);
        });
  }
}
