package dev.belay.ros2.action;

import java.time.Duration;

/**
 * How one goal is followed. Start from {@link ActionClient#defaults}.
 *
 * @param discoveryTimeout how long to wait for a server
 * @param serverTimeout how long the server may take to accept the goal
 * @param stopTimeout how long the goal may take to stop before it is in doubt
 * @param movesRobot if false, the goal is still cancelled, but holds no other and never escalates
 * @param stopGoal whether the goal makes the robot safe. Such a goal can be sent during shutdown,
 *     which waits {@code stopTimeout} for it to end, and a guardian leaves it running.
 */
public record GoalOptions(
    Duration discoveryTimeout,
    Duration serverTimeout,
    Duration stopTimeout,
    boolean movesRobot,
    boolean stopGoal,
    GoalSender sender) {
  /** The default for {@link #discoveryTimeout} and {@link #serverTimeout}. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

  private static final Duration LONGEST = Duration.ofDays(365);

  public GoalOptions {
    check("discovery_timeout", discoveryTimeout);
    check("server_timeout", serverTimeout);
    check("stop_timeout", stopTimeout);
  }

  private static void check(String name, Duration timeout) {
    if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(name + " must be above 0 and at most 365 days");
    }
  }

  /** The defaults, with the given time to stop. */
  public static GoalOptions stoppingWithin(Duration stopTimeout) {
    return new GoalOptions(
        DEFAULT_TIMEOUT, DEFAULT_TIMEOUT, stopTimeout, true, false, () -> "the application");
  }

  /** These options with other timeouts. */
  public GoalOptions withTimeouts(Duration discovery, Duration server, Duration stop) {
    return new GoalOptions(discovery, server, stop, movesRobot, stopGoal, sender);
  }

  /** These options for a {@linkplain #stopGoal stop goal}. */
  public GoalOptions asStopGoal() {
    return new GoalOptions(discoveryTimeout, serverTimeout, stopTimeout, movesRobot, true, sender);
  }
}
