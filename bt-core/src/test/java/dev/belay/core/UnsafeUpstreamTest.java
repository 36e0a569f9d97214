package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The trees that BehaviorTree.CPP 4.10 runs wrongly, each with the right outcome. */
class UnsafeUpstreamTest {
  /**
   * For each tree of the file, in order: each step's events and status, and then the blackboard.
   */
  private static final List<String> RIGHT =
      List.of(
          "a1 start R > RUNNING | a1 halted > SUCCESS | {n=0}",
          "a1 start R > RUNNING | a1 halted > FAILURE | {n=0}",
          "a1 start R, a1 halted > error | {}",
          "a1 start R, a2 start R > RUNNING | a1 halted, a2 halted > IDLE | {}",
          "a1 start R > RUNNING | a1 halted > IDLE |  > FAILURE | {ok=0.0}",
          " > SUCCESS |  > FAILURE | {t=2}",
          "a1 start F > FAILURE | a1 start S, a2 start S > SUCCESS | a1 start F > FAILURE | {}",
          "a1 start S, a2 start R > RUNNING | a1 start F, a2 halted > FAILURE"
              + " | a1 start S, a2 start R > RUNNING | {}",
          "a1 start S, a2 start R > RUNNING | a1 start R, a2 halted > RUNNING"
              + " | a1 running R > RUNNING | {}",
          "c1 check S, a1 start R > RUNNING | a1 halted > FAILURE |  > FAILURE | {t=3}",
          "a2 start R > RUNNING | a2 halted > FAILURE | {t=2}",
          "a1 start R > RUNNING | a1 halted > IDLE | {}",
          "a1 start R > RUNNING | a1 halted > IDLE | {n=1}",
          " > SKIPPED | {}",
          " > SKIPPED | {}",
          " > SUCCESS | {x=2}",
          " > SUCCESS | {s=v, x=v}",
          "p1 read 2, see_x read 2 > SUCCESS | {g=2}",
          "see_i read 3, see_d read 2.5, see_e read 1e2, see_s read abc, see_b read true,"
              + " see_q read 1;2, see_n read  > SUCCESS | {r=n32.5}",
          " > SUCCESS | {a=x}",
          " > FAILURE | {charge=NaN}",
          " > SUCCESS | {a=9, b=10}");

  @TestFactory
  Stream<DynamicTest> faults() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of("src/test/resources/conformance/unsafe-upstream.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    assertThat(lines).hasSize(3 * RIGHT.size());
    return IntStream.range(0, RIGHT.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    lines.get(3 * i),
                    () ->
                        assertThat(play(lines.get(3 * i + 1), lines.get(3 * i + 2)))
                            .as(lines.get(3 * i))
                            .isEqualTo(RIGHT.get(i))));
  }

  private static String play(String steps, String xml) {
    var leaves = new Leaves();
    var log = new StringBuilder();
    try (Tree tree = new TreeLoader(leaves.registry).loadText(xml)) {
      for (String step : steps.split(" ", -1)) {
        String status = ConformanceTest.perform(tree, step);
        log.append(leaves.drain()).append(" > ").append(status).append(" | ");
      }
      return log.append(tree.blackboard().snapshot()).toString();
    }
  }
}
