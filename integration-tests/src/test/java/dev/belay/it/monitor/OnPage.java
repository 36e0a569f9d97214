package dev.belay.it.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.monitor.Monitor;
import dev.belay.monitor.Report;
import dev.belay.monitor.Scene;
import dev.belay.msg.Distro;
import dev.belay.sim.kit.RosTestBench;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Tests that run trees in virtual time, and look at the live page or the report. */
abstract class OnPage {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  @RegisterExtension final SharedBrowser shared = new SharedBrowser();
  final Scene scene = new Scene(bench);
  final Monitor.Builder outputs = Monitor.builder().ros(bench.ros());
  @TempDir Path folder;
  Browser browser;
  Path trace;
  private Monitor monitor;

  @BeforeEach
  void chooseOutputs() {
    browser = shared.get();
    trace = folder.resolve("run.jsonl");
    outputs.trace(trace);
  }

  /** It starts at the first call, with the outputs that are chosen by then. */
  Monitor monitor() {
    try {
      monitor = monitor == null ? outputs.start() : monitor;
      return monitor;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Call it before the first tree starts. */
  URI servePage() {
    outputs.page(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return monitor().page().orElseThrow();
  }

  void openLive() {
    browser.open(servePage());
  }

  Tree start(Tree tree, Duration time) {
    monitor().watch(tree);
    bench.tickFor(tree, time);
    return tree;
  }

  /** Ends the trace, and opens its report. */
  void openReport() throws IOException {
    // Goals' last events wait for the virtual clock.
    bench.clock().advance(Duration.ZERO);
    monitor().close();
    openReport(trace);
  }

  void openReport(Path of) throws IOException {
    Report.write(of, folder.resolve("run.html"));
    browser.open(folder.resolve("run.html").toUri());
    browser.expect("#source", "Report");
    browser.expect("#waiting[hidden]", "Loading…");
  }

  /** The text of the one element that matches. */
  String text(String selector) {
    var texts = browser.texts(selector);
    assertThat(texts).as(selector).hasSize(1);
    return texts.get(0);
  }
}
