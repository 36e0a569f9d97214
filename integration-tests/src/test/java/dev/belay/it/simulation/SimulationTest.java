package dev.belay.it.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Cleanup;
import dev.belay.it.support.ChildProcess;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.HaltOutcome;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  private static final long FIRST = Long.getLong("belay.seed", 0);
  private static final long COUNT = Long.getLong("belay.seeds", 10_000);

  /** In a JVM of its own, which logs nothing and has the optimising compiler. */
  @Test
  @Timeout(value = 12, unit = TimeUnit.HOURS)
  void noSeedBreaksARule() {
    List<String> options =
        List.of(
            "-XX:TieredStopAtLevel=4",
            "-Xmn64m",
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
            "-Dslf4j.internal.verbosity=ERROR");
    try (ChildProcess simulation =
        ChildProcess.start(
            ChildProcess.javaCommand(options, Simulation.class, "" + FIRST, "" + COUNT))) {
      for (long line = 0; line < COUNT / Simulation.SEEDS_A_LINE; line++) {
        simulation.await("^played");
      }
      int status = simulation.awaitExit();
      List<String> report =
          simulation.lines().stream().filter(line -> !line.startsWith("played")).toList();
      System.out.println(String.join("\n", report));

      assertThat(status).as(String.join("\n", report)).isZero();
      if (COUNT >= 10_000) {
        assertEveryEndingCameUp(report);
      }
    }
  }

  /**
   * Too rare for the seeds above: a spinning WaitUntil, and a lapse that shows in a replaced goal.
   */
  @ParameterizedTest
  @ValueSource(longs = {140_716, 263_112, 406_387})
  void aSeedThatOnceBrokeARuleHolds(long seed) {
    assertThat(Simulation.play(seed, Interfaces.bundled(Distro.HUMBLE), new HashMap<>())).isEmpty();
  }

  private static void assertEveryEndingCameUp(List<String> report) {
    // The later reasons are those of checkpoints, of bad ports, and of nodes that send no goal.
    var ofGoals = EnumSet.range(FailureReason.SERVER_UNAVAILABLE, FailureReason.INTERRUPTED);
    ofGoals.remove(FailureReason.AMBIGUOUS_SERVER);
    Stream.<Enum<?>[]>of(
            HaltOutcome.values(),
            ofGoals.toArray(new FailureReason[0]),
            Cleanup.Cause.values(),
            CleanupRules.Fate.values(),
            PauseRules.Pause.values())
        .flatMap(Stream::of)
        .map(Simulation::label)
        .forEach(label -> assertThat(report).as(label).anyMatch(line -> line.startsWith(label)));
  }

  @Test
  void aSeedReplaysExactly() {
    Interfaces interfaces = Interfaces.bundled(Distro.HUMBLE);
    Set<Map<Enum<?>, Long>> stories = new HashSet<>();
    for (long seed = 0; seed < 20; seed++) {
      Map<Enum<?>, Long> first = new HashMap<>();
      Map<Enum<?>, Long> second = new HashMap<>();

      List<String> faults = Simulation.play(seed, interfaces, first);

      assertThat(Simulation.play(seed, interfaces, second)).isEqualTo(faults);
      assertThat(second).isEqualTo(first);
      stories.add(first);
    }
    assertThat(stories).as("other seeds end otherwise").hasSizeGreaterThan(10);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_LEASE", "NO_ACKNOWLEDGEMENT"})
  void theRulesBreakWith(SupervisedScenario.Sabotage sabotage) {
    Interfaces interfaces = Interfaces.bundled(Distro.HUMBLE);

    assertThat(
            LongStream.range(0, 2_000)
                .anyMatch(
                    seed ->
                        new SupervisedScenario(seed, interfaces, new HashMap<>(), sabotage)
                            .play().stream()
                                .anyMatch(fault -> fault.contains("ran on for more than a lease"))))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "NO_REPORTS, and 0 were reported",
    "NO_CLEANUPS, a cleanup did not start",
    "NO_PAUSE, a goal left while its branch was paused"
  })
  void theRulesOfMissionsBreakWith(Scenario.Sabotage sabotage, String expected) {
    Interfaces interfaces = Interfaces.bundled(Distro.HUMBLE);

    assertThat(
            LongStream.range(0, 2_000)
                .mapToObj(seed -> new Scenario(seed, interfaces, new HashMap<>(), sabotage).play())
                .anyMatch(faults -> faults.stream().anyMatch(fault -> fault.contains(expected))))
        .isTrue();
  }
}
