package dev.belay.ros2.action;

import java.util.List;

/** A goal's state on its server, as in {@code action_msgs/GoalStatus}. */
public enum GoalState {
  UNKNOWN(0),
  ACCEPTED(1),
  EXECUTING(2),
  CANCELING(3),
  SUCCEEDED(4),
  CANCELED(5),
  ABORTED(6);

  private static final List<GoalState> BY_CODE = List.of(values());

  private final int code;

  GoalState(int code) {
    this.code = code;
  }

  /** Whether the goal is over. */
  public boolean isTerminal() {
    return this == SUCCEEDED || this == CANCELED || this == ABORTED;
  }

  int code() {
    return code;
  }

  /** The state of a {@code GoalStatus}; UNKNOWN for a code that none has. */
  public static GoalState ofCode(int code) {
    return code >= 0 && code < BY_CODE.size() ? BY_CODE.get(code) : UNKNOWN;
  }
}
