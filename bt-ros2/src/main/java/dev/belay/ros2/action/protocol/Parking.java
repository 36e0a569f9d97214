package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

/** Keeps one action's goals from being parked by a Nav2 server, and notices if one may be. */
public final class Parking {
  /** Nearly always enough for the thread of the last goal to return, also on a busy computer. */
  private static final long GAP = 25 * MILLI;

  /** A goal that is further than this from another's end cannot have been parked. */
  private static final long REACH = SECOND;

  private final StatusBoard board;
  private final ServerRoster roster;
  private boolean possible;
  private volatile boolean serverGivesFeedback;

  Parking(StatusBoard board, ServerRoster roster) {
    this.board = board;
    this.roster = roster;
  }

  /** Says whether the server may be built on Nav2's. */
  public void setPossible(boolean possible) {
    this.possible = possible;
  }

  void heardFeedback() {
    serverGivesFeedback = true;
  }

  /** Safe from any thread. */
  public boolean serverGivesFeedback() {
    return serverGivesFeedback;
  }

  /** When the next goal may be sent. */
  long clearAt() {
    return possible && board.lastEndAt() != LONG_AGO ? board.lastEndAt() + GAP : LONG_AGO;
  }

  /** Brings a goal's {@link FollowedGoal#start} up to date. */
  void review(FollowedGoal goal) {
    if (!possible || goal.start == Start.SHOWN || !goal.isRunningOnItsServer()) {
      return;
    }
    long end = board.lastEndAt();
    if (goal.start != Start.PRESUMED
        || (end >= goal.sentAt() - REACH && end <= goal.acceptedAt() + REACH)) {
      boolean alone =
          board.live().stream()
              .allMatch(other -> other.id().equals(goal.id) || roster.isLost(other.server()));
      goal.start = alone ? Start.MAY_BE_PARKED : Start.BEHIND_ANOTHER;
    }
  }

  /** Whether a goal's server has begun to work on it. */
  public enum Start {
    /** There is no reason to doubt that the goal has started. */
    PRESUMED,
    /** The goal came near another goal's end, but the server is busy, and may still start it. */
    BEHIND_ANOTHER,
    /** The goal came near another goal's end, and the server has no other goal. */
    MAY_BE_PARKED,
    /** The goal has had feedback, or an idle goal has been sent to end it. */
    SHOWN
  }
}
