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

  /** Belay and the floor take turns, so that both see the same machine. */
  private static final int TURNS = 2;

  private HaltBenchmark() {}

  /** Prints the table. */
  public static void main(String[] arguments) {
    Rig rig = new Rig(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
    int launches = Integer.parseInt(arguments[3]);
    Predicate<String> chosen = Pattern.compile(arguments[4]).asPredicate();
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
    CASES.stream()
        .filter(halt -> chosen.test(halt.title()))
        .forEach(halt -> measure(rig, halt, launches));
    Footprint footprint =
        new Footprint(rig, (title, value) -> row(title, "", value, "", "", "", ""));
    if (chosen.test("Launch")) {
      footprint.measureLaunchAndKill(launches);
    }
    if (chosen.test("Waiting")) {
      footprint.measureSteadyState();
    }
  }

  private static void measure(Rig rig, HaltCase halt, int launches) {
    boolean frozen = halt.twist() == Twist.FROZEN_SERVER;
    int rounds = halt.stopMillis() > 0 || frozen ? 50 : 200;
    HaltTimes floor = new HaltTimes();
    HaltTimes warm = new HaltTimes();
    for (int turn = 0; turn < TURNS; turn++) {
      if (!frozen) {
        floor.addFloor(rig, halt, rounds);
      }
      warm.addWarm(rig, halt, rounds);
    }
    HaltTimes first = HaltTimes.first(rig, halt, launches);
    String ratio =
        frozen
            ? ""
            : String.format(
                Locale.ROOT,
                "%.2f",
                warm.arrival().medianMillis() / floor.arrival().medianMillis());
    row(
        halt.title(),
        floor.arrival(),
        warm.arrival(),
        ratio,
        first.arrival(),
        warm.blocked(),
        first.blocked());
  }

  private static void row(Object... cells) {
    System.out.println(
        Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }
}
