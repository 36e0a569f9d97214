package dev.belay.ros2.action;

/** What is known of a goal that Belay decided to cancel. */
public enum HaltOutcome {
  /** The server reported it cancelled. */
  CANCELED,
  /** It succeeded, aborted or expired before the cancel took effect. */
  FINISHED_FIRST,
  /**
   * It was never sent, was rejected, or stayed unknown to a live server for {@code stop_timeout}
   * and beyond its {@code server_timeout}.
   */
  NEVER_STARTED,
  /** Its server is gone, and the server that replaced it does not know the goal. */
  SERVER_RESTARTED,
  /** In doubt: the server refused to cancel it, and {@code stop_timeout} has passed. */
  REFUSED,
  /** In doubt: {@code stop_timeout} has passed with no proof that it ended. */
  UNCONFIRMED,
  /** In doubt: its server is out of reach, and a cut link looks like a dead server. */
  SERVER_LOST;

  /** Whether the goal may still be running. A later proof replaces such an outcome. */
  public boolean isInDoubt() {
    return this == REFUSED || this == UNCONFIRMED || this == SERVER_LOST;
  }
}
