package dev.belay.it.ros;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Stalls} that are shorter than the navigator's patience. */
class StallOnNav2 extends OnNav2 {
  @ParameterizedTest
  @CsvSource({"HALT, REPLAN", "HALT, FIRST_GOAL", "KILL, REPLAN", "KILL, FIRST_GOAL"})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void theBaseEndsAtRest(Stalls.Ending ending, Stalls.Over over) {
    new Stalls(robot, over, ending).run(this::report);
  }
}
