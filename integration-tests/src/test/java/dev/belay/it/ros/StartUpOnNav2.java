package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Belay is started first. */
class StartUpOnNav2 extends OnNav2 {
  private static final Duration DELAY = Duration.ofSeconds(Integer.getInteger("belay.delay", 30));

  @Override
  void prepare() {
    // The test starts Nav2.
  }

  @Test
  void theDefaultTreeWaitsForNav2AndDrivesToItsGoal() {
    Instant due = Instant.now().plus(DELAY);
    Belay belay = robot.belay("run", SourcedRos.defaultTree(), "--set", "goal=2;1;0");
    belay.process().await("waiting for.*compute_path_to_pose");
    belay.awaitWhileRunning("Nav2 was due", () -> Instant.now().isAfter(due));

    robot.startNav2(Nav2.PATIENT);

    belay.expectExit(0);
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
    assertThat(base.pose().distanceTo(2, 1)).isLessThan(0.4);
    assertThat(base.count("follow_path", "SUCCEEDED")).isPositive();
    assertThat(base.goals("spin")).as("recoveries").isEmpty();
  }
}
