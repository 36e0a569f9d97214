package dev.belay.it.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The monitoring options of the packaged command, over real DDS. */
class MonitorIT {
  private static final Path LAUNCHER =
      Path.of(System.getProperty("belay.root"), "bt-cli/target/belay/belay");
  private static final String ENDLESS =
      "<Spin name='turn' spin_dist='1000' time_allowance='1000' discovery_timeout='50000'/>";

  @TempDir Path folder;

  private static ChildProcess belay(Map<String, String> environment, Object... arguments) {
    return ChildProcess.start(
        Stream.concat(Stream.of(LAUNCHER), Stream.of(arguments)).map(Object::toString).toList(),
        environment);
  }

  private static ChildProcess belay(Object... arguments) {
    return belay(Map.of(), arguments);
  }

  private static String output(int status, ChildProcess process) {
    try (process) {
      assertThat(process.awaitExit()).as(process::output).isEqualTo(status);
      return process.output();
    }
  }

  private static URI pageOf(ChildProcess process) {
    return URI.create(process.await("The live page is at (\\S+)").group(1));
  }

  private Path tree(String id, String root) throws IOException {
    String xml = "<root BTCPP_format='4'><BehaviorTree ID='%s'>%s</BehaviorTree></root>";
    return Files.writeString(folder.resolve(id + ".xml"), xml.formatted(id, root));
  }

  @Test
  void signalIsSeenOnTheLivePageAndInTheReport() throws IOException {
    Path trace = folder.resolve("run.jsonl");
    try (Browser browser = new Browser();
        ChildProcess run =
            belay(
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
      output(143, run);
      browser.expect("#source", "Ended");
      browser.expect(".halt li header", "1 turn CANCELED");

      output(0, belay("report", trace));
      browser.open(folder.resolve("run.html").toUri());
      browser.expect(".halt li header", "1 turn CANCELED");
      browser.expect("#result", "HALTED");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void eachMissionOfAServerIsARun() throws IOException {
    tree("Yes", "<AlwaysSuccess/>");
    tree("No", "<AlwaysFailure/>");
    Path trace = folder.resolve("missions.jsonl");
    Reach.Isolated reach = Reach.Isolated.fresh();
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    var options = new TransportOptions(NodeName.of("operator"), reach, interfaces, Map.of());
    try (ChildProcess server =
            belay(
                "serve",
                "--distro",
                "jazzy",
                "--reach",
                "isolated=" + reach.key(),
                "--trace",
                trace,
                "--groot2",
                0,
                folder);
        RosContext ros =
            RosContext.builder(TransportProvider.named("fastdds").open(options), interfaces)
                .build()) {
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
      server.signal("TERM");
      server.awaitExit();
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
              output(
                  2,
                  belay("run", "--sim", "--monitor", busy.getLocalPort(), tree("Turn", ENDLESS))))
          .contains("cannot serve the live page", "in use")
          .doesNotContain("Turn starts");
    }
  }

  @Test
  void nothingOfTheMonitorIsLoadedUnasked() throws IOException {
    Path classes = folder.resolve("classes.txt");
    var logged = Map.of("BELAY_JAVA_OPTS", "-Xlog:class+load:file=" + classes);

    output(0, belay(logged, "run", "--sim", tree("Yes", "<AlwaysSuccess/>")));

    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("dev.belay.core.Tree "))
        .noneMatch(line -> line.contains("dev.belay.monitor"));
  }
}
