package dev.belay.benchmarks.halt;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a fleet costs while all its robots drive, and how fast it halts them. */
record FleetRows(Rig rig) {
  private static final String TREE = "<NavigateToPose goal='3;0;0'/>";
  private static final int HALTS = 10;
  private static final Duration BETWEEN_HALTS = ofSeconds(1);

  private record Size(int robots, int feedbackHertz) {
    String title() {
      return "Fleet of " + robots + ", " + feedbackHertz + " Hz feedback";
    }
  }

  /**
   * Nav2's navigator gives feedback in each of its ticks: 100 times a second, unless it is told
   * otherwise.
   */
  private static final List<Size> SIZES =
      Stream.of(10, 100)
          .flatMap(hertz -> Stream.of(10, 30, 100).map(robots -> new Size(robots, hertz)))
          .toList();

  /** Prints a table of its own, if any row is chosen. */
  void measure(Predicate<String> chosen) {
    List<Size> sizes = SIZES.stream().filter(size -> chosen.test(size.title())).toList();
    if (!sizes.isEmpty()) {
      System.out.println();
      HaltBenchmark.row(
          "Case",
          "Launch until all drive: s; CPU s",
          "CPU, guardian included",
          "Resident; guardian, MB",
          "First halt: last cancel is sent; arrives",
          "Later halts: it is sent",
          "It arrives",
          "`kill -9`: it arrives");
      HaltBenchmark.row("---", "---", "---", "---", "---", "---", "---", "---");
      sizes.forEach(this::measure);
    }
  }

  private void measure(Size size) {
    try (Child robots = rig.robots(size.robots(), size.feedbackHertz())) {
      long launched = System.nanoTime();
      try (Child fleet = rig.fleet(TREE, size.robots())) {
        fleet.await("driving");
        long driving = System.nanoTime();
        ProcessHandle process = fleet.handle();
        ProcessHandle guardian = process.children().findAny().orElseThrow();
        String launch =
            String.format(
                Locale.ROOT,
                "%.1f; %.1f",
                (driving - launched) / 1e9,
                Footprint.cpuNanos(process, guardian) / 1e9);
        Footprint.pause(Footprint.SETTLING);
        String cpu = Footprint.cpuShare(process, guardian);
        String memory =
            Footprint.residentMegabytes(process) + "; " + Footprint.residentMegabytes(guardian);

        Halt first = halt(fleet, robots);
        Samples left = new Samples();
        Samples arrived = new Samples();
        for (int i = 0; i < HALTS; i++) {
          Footprint.pause(BETWEEN_HALTS);
          Halt later = halt(fleet, robots);
          left.add(later.left());
          arrived.add(later.arrived());
        }
        Footprint.pause(BETWEEN_HALTS);
        long killed = System.nanoTime();
        process.destroyForcibly();
        long afterKill = robots.awaitTimes("round ").second() - killed;
        // It would stay to watch for inner goals, and take time from the next row.
        guardian.destroyForcibly();
        HaltBenchmark.row(
            size.title(),
            launch,
            cpu,
            memory,
            millis(first.left()) + "; " + millis(first.arrived()),
            left,
            arrived,
            millis(afterKill));
      }
    }
  }

  /** The nanoseconds until the last cancel. */
  private record Halt(long left, long arrived) {}

  private static Halt halt(Child fleet, Child robots) {
    fleet.tell("halt");
    Child.Times sent = fleet.awaitTimes("halt ");
    long arrival = robots.awaitTimes("round ").second();
    fleet.await("driving");
    return new Halt(sent.second() - sent.first(), arrival - sent.first());
  }

  private static String millis(long nanos) {
    return String.format(Locale.ROOT, "%.1f", nanos / 1e6);
  }
}
