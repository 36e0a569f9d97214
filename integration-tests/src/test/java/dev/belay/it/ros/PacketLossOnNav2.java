package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A process's first goal is sent while discovery is still under way, so it is the one at risk. */
class PacketLossOnNav2 extends OnNav2 {
  private static final int RUNS = Integer.getInteger("belay.runs", 20);

  @Test
  @Timeout(value = 3, unit = TimeUnit.HOURS)
  void noFirstGoalIsLost() {
    Path tree = robot.tree("<Wait wait_duration='0.1'/>");
    robot.host().losePackets(2);

    List<String> failures = new ArrayList<>();
    for (int run = 1; run <= RUNS; run++) {
      Belay belay = robot.belay("run", tree);
      int status = belay.process().awaitExit();
      if (status != 0) {
        failures.add("run %d exited with %d:\n%s".formatted(run, status, belay.process().output()));
      }
    }

    long lost = robot.host().packetsLost();
    report(
        "%d of %d fresh runs failed at 2%% loss; %d packets were dropped"
            .formatted(failures.size(), RUNS, lost));
    assertThat(failures).isEmpty();
    assertThat(lost).isPositive();
    Await.until("the status shows each goal", () -> base.count("wait", "SUCCEEDED") >= RUNS);
    assertThat(base.goals("wait")).hasSize(RUNS);
  }
}
