package dev.belay.benchmarks.halt;

import dev.belay.benchmarks.halt.HaltCase.Twist;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code make bench}. Arguments: the launcher, the bare program, this jar, the number of fresh JVMs
 * for each case, and a pattern that chooses rows by title. It uses DDS's default discovery, so run
 * it in a network namespace.
 */
public final class HaltBenchmark {
  private static final List<HaltCase> CASES =
      List.of(
          new HaltCase("1 goal", 1, 0, Twist.NONE),
          new HaltCase("8 goals", 8, 0, Twist.NONE),
          new HaltCase("8 goals that need 200 ms to stop", 8, 200, Twist.NONE),
          new HaltCase(
              "The same, each under its own reactive parent", 8, 200, Twist.REACTIVE_PARENTS),
          new HaltCase("8 goals with 1 kHz feedback", 8, 0, Twist.FAST_FEEDBACK),
          new HaltCase("8 goals, frozen server", 8, 0, Twist.FROZEN_SERVER),
          new HaltCase("64 goals, frozen server", 64, 0, Twist.FROZEN_SERVER));

  /**
   * The cases, and Belay and the floor within each, take turns. So all see the same machine, and no
   * row depends on which cores one process happened to get.
   */
  private static final int TURNS = 10;

  private HaltBenchmark() {}

  /** Prints the table. */
  public static void main(String[] arguments) {
    Rig rig = new Rig(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
    int launches = Integer.parseInt(arguments[3]);
    Predicate<String> chosen = Pattern.compile(arguments[4]).asPredicate();
    Steal atStart = Steal.soFar();
    List<Row> halts =
        Stream.<Row>concat(
                CASES.stream().map(HaltRow::new), Stream.of(10, 1_000).map(ReactionRow::new))
            .filter(row -> chosen.test(row.title()))
            .toList();
    for (int turn = 0; turn < TURNS && !halts.isEmpty(); turn++) {
      System.err.println("Turn " + (turn + 1) + " of " + TURNS);
      for (Row halt : halts) {
        halt.takeTurn(rig, (launches + turn) / TURNS);
      }
    }
    System.out.println("Times are milliseconds: median / 99th percentile.\n");
    row(
        "Case",
        "Floor: last cancel arrives",
        "Belay, warm",
        "Times the floor",
        "Belay, first halt",
        "Tick blocked, warm",
        "Tick blocked, first halt");
    row("---", "---", "---", "---", "---", "---", "---");
    halts.forEach(halt -> row(halt.cells().toArray()));
    Footprint footprint =
        new Footprint(rig, (title, value) -> row(title, "", value, "", "", "", ""));
    if (chosen.test("Launch")) {
      footprint.measureLaunchAndKill(launches);
    }
    if (chosen.test("Action names")) {
      footprint.measureActionNames();
    }
    if (chosen.test("Waiting")) {
      footprint.measureSteadyState();
    }
    if (chosen.test("Guarded")) {
      footprint.measureSteadyGuard();
    }
    new FleetRows(rig).measure(chosen);
    System.out.printf(
        Locale.ROOT,
        "%nThe machine's host took %.1f%% of its CPU time.%n",
        Steal.soFar().percentSince(atStart));
  }

  static void row(Object... cells) {
    System.out.println(
        Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }
}
