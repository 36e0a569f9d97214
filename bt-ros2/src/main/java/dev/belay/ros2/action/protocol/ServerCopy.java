package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;

import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Peer;

/** What is known of one goal on one server. */
final class ServerCopy {
  /**
   * rclcpp says "accepted" before it registers a goal, so one "unknown goal" after that proves
   * nothing.
   */
  static final long SECOND_OPINION = 200 * MILLI;

  private static final long LONGEST_GAP = 1_500 * MILLI;
  private static final long LEAST_SLACK = 50 * MILLI;

  enum State {
    UNANSWERED,
    RUNNING,
    CANCELING,
    /** The server reported a terminal state. Only this state is final, whatever comes later. */
    ENDED,
    REJECTED,
    /** The server kept saying that it does not know the goal. */
    DENIED,
    /** The server is gone and another has taken its place. */
    REPLACED
  }

  final Peer server;
  State state = State.UNANSWERED;
  GoalState terminalState = GoalState.UNKNOWN;
  boolean acknowledged;
  boolean refusedCancel;
  boolean wasLost;

  private long evidenceAt = LONG_AGO;
  private long deniedSince = NEVER;
  private long lastDeniedAt = LONG_AGO;

  ServerCopy(Peer server) {
    this.server = server;
  }

  /** Whether it may be running, now or later. */
  boolean isOpen() {
    return state == State.UNANSWERED || isRunning();
  }

  boolean isRunning() {
    return state == State.RUNNING || state == State.CANCELING;
  }

  /** The server showed that it has the goal. Returns whether that changed the state. */
  boolean acknowledge(long now) {
    evidenceAt = now;
    forgetDenials();
    if (state == State.ENDED || isRunning()) {
      return false;
    }
    acknowledged = true;
    state = State.RUNNING;
    return true;
  }

  /** Stops relying on the server's report that it is cancelling. */
  private void doubtCancel() {
    if (state == State.CANCELING) {
      state = State.RUNNING;
    }
  }

  void serverLost() {
    wasLost = true;
    doubtCancel();
    forgetDenials();
  }

  /** Its server is back, or may have restarted. */
  void serverReturned() {
    if (state == State.REPLACED) {
      state = acknowledged ? State.RUNNING : State.UNANSWERED;
    }
    wasLost |= acknowledged;
    doubtCancel();
  }

  void forgetDenials() {
    deniedSince = NEVER;
  }

  /**
   * The server said that it does not know the goal. Returns whether it has certainly forgotten a
   * goal that it had: the goal had ended, or the server has now said so twice, with enough time
   * between.
   */
  boolean deny(long askedAt, long stopTimeout, long now) {
    if (askedAt < evidenceAt) {
      return false;
    }
    if (state == State.ENDED) {
      return true;
    }
    doubtCancel();
    if (deniedSince == NEVER
        || (!acknowledged && now - lastDeniedAt > Math.max(stopTimeout / 2, LONGEST_GAP))) {
      deniedSince = now;
    }
    lastDeniedAt = now;
    return acknowledged && askedAt - deniedSince >= SECOND_OPINION;
  }

  /** Whether the server has been answering "unknown" for about the last {@code span}. */
  boolean wasDeniedThroughout(long span, long now) {
    long slack = Math.max(span / 4, LEAST_SLACK);
    return deniedSince <= now - span + slack && lastDeniedAt >= now - slack;
  }
}
