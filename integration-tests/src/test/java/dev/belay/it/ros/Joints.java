package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** What the base's process has seen of the arm on {@code joint_states}. */
final class Joints {
  private record Reading(double position, double effort, Instant moved) {}

  /** How long nothing must move before a test believes that nothing will. */
  private static final Duration WATCH = Duration.ofMillis(1500);

  /** The states lag behind the controller by a few of its cycles. */
  private static final Duration GRACE = Duration.ofMillis(200);

  // Guarded by this.
  private final Map<String, Reading> readings = new HashMap<>();
  private Instant sampled = Instant.EPOCH;

  Joints(Base base) {
    base.follow(this::read);
  }

  private synchronized void read(String line) {
    String[] words = line.split(" ", -1);
    if (words[0].equals("sampled")) {
      sampled = timeOf(words[1]);
    } else if (words[0].equals("joint")) {
      double position = Double.parseDouble(words[3]);
      Reading before = readings.get(words[2]);
      Instant moved =
          before != null && before.position == position ? before.moved : timeOf(words[1]);
      readings.put(words[2], new Reading(position, Double.parseDouble(words[4]), moved));
    }
  }

  private static Instant timeOf(String nanos) {
    return Instant.ofEpochSecond(0, Long.parseLong(nanos));
  }

  synchronized double position(String joint) {
    return readings.get(joint).position;
  }

  synchronized double effort(String joint) {
    return readings.get(joint).effort;
  }

  /** When any joint last did. */
  synchronized Instant lastMoved() {
    return readings.values().stream().map(Reading::moved).max(Instant::compareTo).orElseThrow();
  }

  /** Waits for a state that was sent after this moment. */
  void awaitSample(Instant moment) {
    Await.until("the joints' states have come", () -> isSampledAfter(moment));
  }

  private synchronized boolean isSampledAfter(Instant moment) {
    return sampled.isAfter(moment);
  }

  /** Checks that no joint has moved since a moment, and that this lasts. */
  void assertStillSince(Instant moment, String what) {
    awaitSample(Instant.now().plus(WATCH));
    assertThat(Duration.between(moment, lastMoved()))
        .as("time from when %s to the joints' last move", what)
        .isLessThan(GRACE);
  }
}
