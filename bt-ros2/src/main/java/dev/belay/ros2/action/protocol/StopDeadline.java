package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;

/**
 * When one goal's stop is overdue, and from when on a server's "unknown" proves that it never
 * started.
 */
final class StopDeadline {
  private final long stopTimeout;
  private volatile long overdueAt = NEVER;

  /** Until then a request that is unanswered may yet be accepted. */
  private long acceptBy = LONG_AGO;

  /** Equal to {@code acceptBy} while a request is unanswered. */
  private volatile long awaitedUntil = LONG_AGO;

  private boolean waitsForAnswer;

  StopDeadline(long stopTimeout) {
    this.stopTimeout = stopTimeout;
  }

  void expectAnswerBy(long time) {
    acceptBy = time;
  }

  boolean mayYetBeAccepted(long now) {
    return now < acceptBy;
  }

  boolean hasBegun() {
    return overdueAt != NEVER;
  }

  long overdueAt() {
    return overdueAt;
  }

  boolean isOverdue(long now) {
    return now >= overdueAt;
  }

  void setOverdueAt(long time) {
    overdueAt = time;
    waitsForAnswer = false;
  }

  /** How long to wait for the goal, if its stop has begun. Safe from any thread. */
  long worthWaitingUntil() {
    return Math.max(overdueAt, awaitedUntil);
  }

  /** The server has accepted the goal, and only now can it begin to stop it. */
  void accepted(long now) {
    if (waitsForAnswer) {
      setOverdueAt(Math.max(overdueAt, now + stopTimeout));
    }
  }

  /**
   * Closes the copies whose end can be inferred by now.
   *
   * @param hasOutcome whether the stop has an outcome already
   */
  void settle(ServerCopies copies, boolean hasOutcome, long now) {

    if (!hasOutcome && isOverdue(now) && mayYetBeAccepted(now) && copies.isOnlyDenied(now)) {
      // The goal does not run, so there is no cause for doubt while its server goes on saying so.
      overdueAt = Math.min(acceptBy, now + stopTimeout / 4);
      waitsForAnswer = true;
    }
    copies.settle(isOverdue(now) && !mayYetBeAccepted(now), now);
    awaitedUntil = copies.anyAwaitsItsServer() ? acceptBy : LONG_AGO;
  }
}
