package dev.belay.it.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Plays seeds, given as the first and a count, and prints each one that breaks a rule. */
final class Simulation {
  static final int SEEDS_A_LINE = 1_000;
  private static final int MOST_FAILURES_SHOWN = 10;

  private Simulation() {}

  public static void main(String[] arguments) {
    // With no logger, alarms go to standard error: more than one for each seed.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> error.printStackTrace(System.out));
    long first = Long.parseLong(arguments[0]);
    long count = Long.parseLong(arguments[1]);
    Interfaces interfaces = Interfaces.bundled(Distro.HUMBLE);
    Map<Enum<?>, Long> tally = new TreeMap<>(Comparator.comparing(Simulation::label));
    long failed = 0;
    for (long done = 1; done <= count; done++) {
      long seed = first + done - 1;
      List<String> faults;
      try {
        faults = play(seed, interfaces, tally);
      } catch (RuntimeException | AssertionError e) {
        faults = List.of(e + " at " + Arrays.asList(e.getStackTrace()).subList(0, 3));
      }
      if (!faults.isEmpty() && ++failed <= MOST_FAILURES_SHOWN) {
        System.out.println(
            faults.get(0) + "; replay with: make simulate SEED=" + seed + " SEEDS=1");
      }
      if (done % SEEDS_A_LINE == 0) {
        System.out.println("played " + done);
      }
    }
    tally.forEach((what, times) -> System.out.println(label(what) + " " + times));
    System.out.println(failed + " of " + count + " seeds broke a rule");
    System.exit(failed == 0 ? 0 : 1);
  }

  /** In one seed of four, it is Belay's own process that fails. */
  static List<String> play(long seed, Interfaces interfaces, Map<Enum<?>, Long> tally) {
    return seed % 4 == 3
        ? new SupervisedScenario(seed, interfaces, tally, SupervisedScenario.Sabotage.NONE).play()
        : new Scenario(seed, interfaces, tally, Scenario.Sabotage.NONE).play();
  }

  static String label(Enum<?> what) {
    return what.getDeclaringClass().getSimpleName() + "." + what.name();
  }
}
