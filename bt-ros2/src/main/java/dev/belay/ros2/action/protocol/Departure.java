package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.NEVER;

import dev.belay.ros2.action.FailureReason;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When one goal that has not been sent began to wait, and for what. */
final class Departure {
  /** A dead server that is still matched is presumed gone within 1.5 s. */
  private static final Duration ROLL_CALL = Duration.ofSeconds(3);

  private volatile @Nullable Hold held;
  private long heldSince;
  private long rollCallAt = NEVER;

  /** Until when the goal may go on waiting. */
  long deadline(Hold hold, long now) {
    Hold before = held;
    if (before == null || before.reason() != hold.reason()) {
      heldSince = now;
    }
    held = hold;
    return heldSince + hold.patience().toNanos();
  }

  Optional<String> whyHeld() {
    return Optional.ofNullable(held).map(Hold::why);
  }

  /**
   * A request reaches every server. But one of two may be dead, so all servers are probed first.
   */
  @Nullable Hold forSecondServer(ServerRoster roster, long now) {
    if (roster.countPresent() < 2) {
      rollCallAt = NEVER;
      return null;
    }
    rollCallAt = Math.min(rollCallAt, now);
    return roster.countAliveSince(rollCallAt, now) > 1
        ? Hold.refusal(
            FailureReason.AMBIGUOUS_SERVER,
            "two servers answer to this name, and both would run the goal: stop one of them, or give it another name")
        : new Hold(
            FailureReason.AMBIGUOUS_SERVER,
            "two servers have this name, and neither answers",
            ROLL_CALL);
  }
}
