package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A Nav2 server parks a goal that arrives while the thread of the one before is returning. The goal
 * shows as executing, and nothing happens until another comes.
 */
class ParkedGoalOnNav2 extends OnNav2 {
  private static final int GOALS = Integer.getInteger("belay.goals", 1000);
  private static final Duration LONGEST_STALL = Duration.ofSeconds(30);

  private Duration longestStall = Duration.ZERO;

  @Test
  @Timeout(value = 6, unit = TimeUnit.HOURS)
  void backToBackGoalsNeverHang() {
    Belay belay =
        robot.run(
            "<Repeat num_cycles='%d'><FollowPath path='-0.1;0;0; 0;0;0'/></Repeat>"
                .formatted(GOALS));
    belay.awaitWhileRunning("a goal succeeds", () -> succeeded() > 0);
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      robot.host().startWithoutRos("load", "sh", "-c", "while :; do :; done");
    }

    Instant start = Instant.now();
    try {
      followProgress(belay);
      belay.expectExit(0);
      Await.until("the status shows each goal", () -> succeeded() >= GOALS);
    } finally {
      report(
          "%d of %d goals succeeded in %d s; the longest stall was %d ms; %d parked goals were freed"
              .formatted(
                  succeeded(),
                  GOALS,
                  Duration.between(start, Instant.now()).toSeconds(),
                  longestStall.toMillis(),
                  freed()));
    }
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
  }

  private void followProgress(Belay belay) {
    longestStall = Duration.ZERO;
    while (!belay.hasExited()) {
      int before = succeeded();
      Instant since = Instant.now();
      Instant limit = since.plus(LONGEST_STALL);
      Await.until(
          "the run goes on",
          () -> succeeded() > before || belay.hasExited() || Instant.now().isAfter(limit));
      Duration stall = Duration.between(since, Instant.now());
      if (stall.compareTo(longestStall) > 0) {
        longestStall = stall;
      }
      assertThat(stall).as("the stall after goal %d", before).isLessThan(LONGEST_STALL);
    }
  }

  private int succeeded() {
    return base.count("follow_path", "SUCCEEDED");
  }

  private long freed() {
    return robot.nav2().controller().lines().stream()
        .filter(line -> line.contains("Forgot to handle a preemption"))
        .count();
  }
}
