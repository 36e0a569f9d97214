package dev.belay.it.monitor;

import static dev.belay.it.support.Installed.ENDLESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.RosContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The monitoring options of the packaged command, over real DDS. */
class MonitorIT {
  @RegisterExtension final Installed installed = new Installed();
  @RegisterExtension final SharedBrowser shared = new SharedBrowser();
  @TempDir Path folder;

  private static URI pageOf(ChildProcess process) {
    return URI.create(process.await("The live page is at (\\S+)").group(1));
  }

  private Path tree(String id, String root) throws IOException {
    return Installed.tree(folder.resolve(id + ".xml"), root);
  }

  @Test
  void signalIsSeenOnTheLivePageAndInTheReport() throws IOException {
    Path trace = folder.resolve("run.jsonl");
    Browser browser = shared.get();
    try (ChildProcess run =
        installed.belay(
            "run",
            "--sim",
            "--stop-timeout",
            50_000,
            "--trace",
            trace,
            "--monitor",
            0,
            tree("Turn", ENDLESS))) {
      browser.open(pageOf(run));
      browser.expect(".goal header", "turn running");
      browser.expect(".goal dt", "angular_distance_traveled");
      browser.expect("#map .place", "dock");

      run.signal("TERM");
      run.expectExit(143);
      browser.expect("#source", "Ended");
      // The terminal and the page count from the same zero. Each rounds its own figure.
      MatchResult cancel = run.await("([\\d.]+) s  turn: cancel sent ([\\d.]+) ms after the halt");
      assertThat(Double.parseDouble(browser.texts(".halt .when").get(0).replace(" s", "")))
          .isCloseTo(
              Double.parseDouble(cancel.group(1)) - Double.parseDouble(cancel.group(2)) / 1000,
              within(0.002));
      browser.expect(".halt li header", "1 turn CANCELED");

      installed.belay("report", trace).expectExit(0);
      browser.open(folder.resolve("run.html").toUri());
      browser.expect(".halt li header", "1 turn CANCELED");
      browser.expect("#result", "HALTED");
    }
  }

  @Test
  void onlyInATerminalARunKeepsItsPageAndItsStatusUntilCtrlC() throws IOException {
    Path tree = tree("No", "<Sequence><Sleep msec='1'/><Spin spin_dist='{none}'/></Sequence>");
    String command = "exec '%s' run --sim --monitor 0 '%s'".formatted(Installed.LAUNCHER, tree);
    ChildProcess terminal = installed.start(Map.of(), "script", "-qec", command, "/dev/null");
    terminal.await("No ended with FAILURE");
    String page = terminal.await("Its page stays at (\\S+) until you press Ctrl-C").group(1);

    Browser browser = shared.get();
    browser.open(URI.create(page));
    browser.expect("#result, #source", "FAILURE", "Ended");
    terminal.send("\u0003");

    terminal.expectExit(1);
    int port = URI.create(page).getPort();
    installed
        .belay("run", "--sim", "--monitor", port, tree("Yes", "<AlwaysSuccess/>"))
        .expectExit(0);
    browser.expect("#result, #source", "SUCCESS", "Ended");
  }

  @Test
  void eachMissionOfAServerIsARun() throws IOException {
    tree("Yes", "<AlwaysSuccess/>");
    tree("No", "<AlwaysFailure/>");
    Path trace = folder.resolve("missions.jsonl");
    ChildProcess server =
        installed.belay(
            installed.joining("serve", "--trace", trace, "--groot2", 0, "--monitor", 0, folder));
    try (RosContext ros = installed.join("operator").build()) {
      server.await("Groot2 can connect to 127.0.0.1");
      server.await("Serving");
      var client = ros.actionClient(ExecuteTree.TYPE, "bt_execution");
      for (String id : List.of("Yes", "No")) {
        var mission =
            client.asyncSendGoal(
                new ExecuteTree.Goal(id, ""),
                client.defaults().withTimeouts(Await.LIMIT, Await.LIMIT, Await.LIMIT));
        Await.until(id + " has ended", () -> mission.resultNow().isPresent());
      }
      Browser browser = shared.get();
      browser.open(pageOf(server));
      browser.expect("#runs option", "Newest run", "Run 1: Yes, SUCCESS", "Run 2: No, FAILURE");
      server.signal("TERM");
      server.expectExit(143);
    }

    assertThat(trace)
        .content()
        .containsSubsequence(
            "\"id\":\"Yes\"",
            "\"end\",\"run\":1,\"status\":\"SUCCESS\"",
            "\"id\":\"No\"",
            "\"end\",\"run\":2,\"status\":\"FAILURE\"",
            "\"closed\"");
  }

  @Test
  void busyPortIsBadInputAndStartsNoTree() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              installed
                  .belay("run", "--sim", "--monitor", busy.getLocalPort(), tree("Turn", ENDLESS))
                  .expectExit(2))
          .contains("cannot serve the live page", "in use")
          .doesNotContain("Turn starts");
    }
  }

  @Test
  void nothingOfTheMonitorIsLoadedUnasked() throws IOException {
    Path classes = folder.resolve("classes.txt");
    var logged = Map.of("BELAY_JAVA_OPTS", "-Xlog:class+load:file=" + classes);

    installed
        .start(logged, Installed.LAUNCHER, "run", "--sim", tree("Yes", "<AlwaysSuccess/>"))
        .expectExit(0);

    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("dev.belay.core.Tree "))
        .noneMatch(line -> line.contains("dev.belay.monitor"));
  }
}
