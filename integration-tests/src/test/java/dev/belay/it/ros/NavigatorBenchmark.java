package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The part of {@code make bench} that compares {@code belay navigator} with the sourced
 * bt_navigator.
 */
@EnabledIfSystemProperty(named = "belay.rounds", matches = "[1-9]\\d*")
class NavigatorBenchmark {
  private static final int TURNS = 2;
  private static final Duration WINDOW = Duration.ofSeconds(20);

  /** Milliseconds, per cent of a core, and megabytes. */
  private record Figures(
      List<Double> toStart,
      List<Double> toStop,
      List<Double> cpu,
      List<Double> resident,
      List<Double> proportional) {
    Figures() {
      this(
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>(),
          new ArrayList<>());
    }
  }

  @ParameterizedTest
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  @MethodSource("dev.belay.it.ros.SourcedRos#rmws")
  void compare(String rmw, @TempDir Path logs) throws IOException {
    Map<Nav2.Navigator, Figures> all = new EnumMap<>(Nav2.Navigator.class);
    for (int turn = 0; turn < TURNS; turn++) {
      for (Nav2.Navigator navigator : Nav2.Navigator.values()) {
        try (var robot =
            new Robot(
                rmw, Files.createDirectory(logs.resolve(navigator + "-" + turn)), Nav2.actions())) {
          robot.startNav2(navigator, "default_server_timeout:=1000");
          measure(robot, all.computeIfAbsent(navigator, key -> new Figures()));
        }
      }
    }
    System.out.println(
        "| Medians, on "
            + rmw
            + " | Goal to cmd_vel, ms | Cancel to zero, ms | CPU, % | Resident, MB | Proportional, MB |");
    all.forEach(
        (navigator, of) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.1f | %.0f | %.0f |%n",
                navigator,
                median(of.toStart),
                median(of.toStop),
                median(of.cpu),
                median(of.resident),
                median(of.proportional)));
  }

  private static void measure(Robot robot, Figures figures) throws IOException {
    Base base = robot.base();
    var passenger = new Passenger(base);
    var random = new Random(1);
    for (int round = 0; round < Integer.getInteger("belay.rounds") / TURNS; round++) {
      base.reset();
      Timed.pause(Duration.ofMillis(500 + random.nextInt(100)));
      int goal = passenger.go(5, 0);
      Await.until("the base drives", base::isMoving);
      figures.toStart.add(passenger.nanosUntil("moving") / 1e6);
      // The controller looks for a cancel once in each of its periods.
      Timed.pause(Duration.ofMillis(400 + random.nextInt(100)));
      passenger.cancel();
      assertThat(passenger.resultOf(goal).state()).isEqualTo("CANCELED");
      Await.until("the base stands", () -> !base.isMoving());
      figures.toStop.add(passenger.nanosUntil("still") / 1e6);
    }
    base.reset();
    passenger.go(20, 0);
    Timed.pause(Duration.ofSeconds(5));
    ProcessHandle navigator = robot.nav2().navigator().handle();
    List<ProcessHandle> processes =
        Stream.concat(Stream.of(navigator), navigator.descendants()).toList();
    long before = cpuNanos(processes);
    Timed.pause(WINDOW);
    figures.cpu.add(100.0 * (cpuNanos(processes) - before) / WINDOW.toNanos());
    assertThat(base.isMoving()).isTrue();
    figures.resident.add(megabytes(processes, "Rss:"));
    figures.proportional.add(megabytes(processes, "Pss:"));
  }

  private static long cpuNanos(List<ProcessHandle> processes) {
    return processes.stream()
        .mapToLong(process -> process.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }

  private static double megabytes(List<ProcessHandle> processes, String field) throws IOException {
    double sum = 0;
    for (ProcessHandle process : processes) {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup"))) {
        sum += line.startsWith(field) ? Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6 : 0;
      }
    }
    return sum;
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }
}
