package dev.belay.it.halting;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.time.SteadyClock;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.NetworkNamespace;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** {@code make soak}: real DDS between two hosts of the test's own, on a bad link. */
@EnabledIfSystemProperty(named = "belay.soak", matches = "\\d+")
@Timeout(value = 3, unit = TimeUnit.HOURS)
class SoakTest {
  private static final int CYCLES = Integer.getInteger("belay.soak", 0);

  /** The heap is fixed and touched, so that resident memory shows what is native. */
  private static final List<String> JVM = List.of("-Xms48m", "-Xmx48m", "-XX:+AlwaysPreTouch");

  private NetworkNamespace operator;
  private NetworkNamespace robot;
  private ChildProcess server;

  @BeforeEach
  void startHostsAndServer() {
    operator = NetworkNamespace.create();
    robot = operator.addNeighbour();
    server =
        robot.start(RealNodes.command(ServerProcess.class, RealNodes.WHOLE_GRAPH, "0"), Map.of());
    server.await("^ready");
  }

  @AfterEach
  void closeHosts() {
    if (operator != null) {
      operator.close();
    }
  }

  private void setLoss(int percent) {
    List.of(operator, robot).forEach(host -> host.loseArrivals(percent));
  }

  private void partition(Duration time) {
    setLoss(100);
    SteadyClock clock = SteadyClock.system();
    clock.await(new CompletableFuture<>(), clock.nanos() + time.toNanos());
    setLoss(10);
  }

  @Test
  void noGoalIsLeftRunningAndResourcesStayFlat() {
    setLoss(10);
    ChildProcess client =
        operator.start(ChildProcess.javaCommand(JVM, SoakClient.class, "" + CYCLES), Map.of());
    for (int cycle = 100; cycle <= CYCLES; cycle += 100) {
      client.await("^cycle " + cycle + "$");
      if (cycle == CYCLES / 200 * 100) {
        partition(ofSeconds(3));
      }
    }
    client.await("^finished");
    System.out.println(
        robot.arrivalsLost()
            + " packets were dropped on the way to the server since the partition");
    client.send("");
    client.expectExit(0);

    checkGoals(client.lines(), server.lines());
    checkResources(client.lines().stream().filter(l -> l.startsWith("resources")).toList());
  }

  private static void checkGoals(List<String> client, List<String> server) {
    Set<String> started = column(server, "start ", 3);
    Set<String> running = new HashSet<>(started);
    running.removeAll(column(server, "end ", 3));
    Map<String, Long> outcomes =
        client.stream()
            .filter(line -> line.startsWith("outcome "))
            .collect(
                Collectors.groupingBy(
                    l -> l.split(" ", -1)[2], TreeMap::new, Collectors.counting()));
    System.out.printf(
        "%d cycles; the server started %d goals, and %d still run; outcomes: %s%n",
        CYCLES, started.size(), running.size(), outcomes);

    assertThat(started.size()).isGreaterThan(CYCLES);
    assertThat(column(client, "outcome ", 1).containsAll(started)).isTrue();
    assertThat(running).isSubsetOf(column(client, "left in doubt ", 3));
  }

  private static Set<String> column(List<String> lines, String prefix, int index) {
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.split(" ", -1)[index])
        .collect(Collectors.toSet());
  }

  /** From the third sample, when classes are loaded and buffers have grown, to the last. */
  private static void checkResources(List<String> samples) {
    samples.forEach(System.out::println);
    Map<String, Integer> allowed =
        Map.of("heap_kB", 512, "resident_kB", 3_072, "threads", 0, "descriptors", 0);
    allowed.forEach(
        (name, growth) ->
            assertThat(
                    value(samples.get(SoakClient.SAMPLES - 1), name) - value(samples.get(2), name))
                .as("growth of " + name)
                .isLessThanOrEqualTo(growth));
  }

  private static int value(String sample, String name) {
    return Integer.parseInt(sample.replaceAll(".* " + name + "=(\\d+).*", "$1"));
  }

  @Test
  void aGoalIsCancelledAfterAPartitionLongerThanTheLease() {
    ChildProcess application =
        operator.start(
            RealNodes.command(ApplicationProcess.class, RealNodes.WHOLE_GRAPH), Map.of());
    server.await("^start nav");
    server.await("^start arm");

    setLoss(100);
    application.await("on /nav may still be running: SERVER_LOST");
    partition(ofSeconds(3));

    server.await("^end nav");
    server.await("^end arm");
    application.await("on /nav has ended after all: CANCELED");
    assertThat(server.lines()).filteredOn(line -> line.startsWith("start")).hasSize(2);
  }
}
