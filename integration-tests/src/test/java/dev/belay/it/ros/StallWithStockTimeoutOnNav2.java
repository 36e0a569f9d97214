package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link Stalls} that outlast the navigator's stock 20 ms, so that it gives up before the halt. */
class StallWithStockTimeoutOnNav2 extends OnNav2 {
  @Override
  void prepare() {
    robot.startNav2(Nav2.STOCK);
  }

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void theBaseEndsAtRestThoughTheNavigatorAborts(Stalls.Over over) {
    var outerEnds = new Stalls(robot, over, Stalls.Ending.HALT).run(this::report);

    // Humble's default tree tries a recovery after any failure, so there the halt comes first.
    assertThat(outerEnds).containsKey(SourcedRos.isHumble() ? "CANCELED" : "ABORTED");
  }
}
