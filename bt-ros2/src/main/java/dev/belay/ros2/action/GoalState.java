package dev.belay.ros2.action;

import java.util.List;

/**
 * A goal's state on its server, as in {@code action_msgs/GoalStatus}, and in the order of its
 * codes.
 */
public enum GoalState {
  UNKNOWN,
  ACCEPTED,
  EXECUTING,
  CANCELING,
  SUCCEEDED,
  CANCELED,
  ABORTED;

  private static final List<GoalState> BY_CODE = List.of(values());

  /** Whether the goal is over. */
  public boolean isTerminal() {
    return this == SUCCEEDED || this == CANCELED || this == ABORTED;
  }

  int code() {
    return BY_CODE.indexOf(this);
  }

  /** The state of a {@code GoalStatus}; UNKNOWN for a code that none has. */
  public static GoalState ofCode(int code) {
    return code >= 0 && code < BY_CODE.size() ? BY_CODE.get(code) : UNKNOWN;
  }
}
