package dev.belay.ros2.action;

import java.time.Duration;
import java.util.List;

/**
 * How one goal is followed. Start from {@link ActionClient#defaults}.
 *
 * @param discoveryTimeout how long to wait for a server
 * @param startupWait how long to wait for a server that the client has never seen, if that is
 *     longer
 * @param serverTimeout how long the server may take to accept the goal
 * @param stopTimeout how long the goal may take to stop before it is in doubt
 * @param movesRobot if false, the goal is still cancelled, but it blocks no other goal and never
 *     triggers the escalation hook
 * @param stopGoal whether the goal makes the robot safe. Such a goal can be sent during shutdown,
 *     which waits {@code stopTimeout} for it to end, and a guardian leaves it running.
 * @param innerActions where the server sends goals that are part of this one
 * @param stopMessages published when the goal is cancelled
 */
public record SendOptions(
    Duration discoveryTimeout,
    Duration startupWait,
    Duration serverTimeout,
    Duration stopTimeout,
    boolean movesRobot,
    boolean stopGoal,
    InnerActions innerActions,
    List<StopMessage> stopMessages,
    Sender sender) {
  /** The default for {@link #discoveryTimeout} and {@link #serverTimeout}. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

  private static final Duration LONGEST = Duration.ofDays(365);

  public SendOptions {
    check("discovery_timeout", discoveryTimeout);
    check("server_timeout", serverTimeout);
    check("stop_timeout", stopTimeout);
    stopMessages = List.copyOf(stopMessages);
  }

  private static void check(String name, Duration timeout) {
    if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(name + " must be above 0 and at most 365 days");
    }
  }

  /** The defaults, with the given time to stop. */
  public static SendOptions stoppingWithin(Duration stopTimeout) {
    return new SendOptions(
        DEFAULT_TIMEOUT,
        Duration.ZERO,
        DEFAULT_TIMEOUT,
        stopTimeout,
        true,
        false,
        InnerActions.NONE,
        List.of(),
        () -> "the application");
  }

  /** These options with other timeouts. */
  public SendOptions withTimeouts(Duration discovery, Duration server, Duration stop) {
    return new SendOptions(
        discovery,
        startupWait,
        server,
        stop,
        movesRobot,
        stopGoal,
        innerActions,
        stopMessages,
        sender);
  }

  /** These options for a server that sends goals of its own. */
  public SendOptions withInnerActions(InnerActions inner) {
    return withSameTimeouts(startupWait, movesRobot, stopGoal, inner, stopMessages, sender);
  }

  /** These options with messages to publish when the goal is cancelled. */
  public SendOptions withStopMessages(List<StopMessage> messages) {
    return withSameTimeouts(startupWait, movesRobot, stopGoal, innerActions, messages, sender);
  }

  /** These options for a goal that another sender has taken over. */
  public SendOptions withSender(Sender other) {
    return withSameTimeouts(startupWait, movesRobot, stopGoal, innerActions, stopMessages, other);
  }

  /**
   * Options for a goal that the client itself sends or cancels, on behalf of a goal with these
   * options.
   */
  public SendOptions onBehalfOf(Sender other, boolean asStopGoal) {
    return withSameTimeouts(Duration.ZERO, false, asStopGoal, InnerActions.NONE, List.of(), other);
  }

  /** These options for a {@linkplain #stopGoal stop goal}. */
  public SendOptions asStopGoal() {
    return withSameTimeouts(Duration.ZERO, movesRobot, true, innerActions, List.of(), sender);
  }

  private SendOptions withSameTimeouts(
      Duration startup,
      boolean moves,
      boolean asStopGoal,
      InnerActions inner,
      List<StopMessage> messages,
      Sender from) {
    return new SendOptions(
        discoveryTimeout,
        startup,
        serverTimeout,
        stopTimeout,
        moves,
        asStopGoal,
        inner,
        messages,
        from);
  }
}
