package dev.belay.ros2.action.protocol;

import dev.belay.ros2.action.FailureReason;
import java.time.Duration;

/**
 * Why a goal that has a server is not sent.
 *
 * @param patience how long it waits before it fails with this reason; zero to fail at once
 */
public record Hold(FailureReason reason, String why, Duration patience) {
  /** A hold that fails the goal at once. */
  public static Hold refusal(FailureReason reason, String why) {
    return new Hold(reason, why, Duration.ZERO);
  }
}
