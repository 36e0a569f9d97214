package dev.belay.ros2.action;

/**
 * Why a goal, or the node that sent it, failed. A node writes the name to its {@code error} port.
 */
public enum FailureReason {
  /** No usable server was found within {@code discovery_timeout}. Nothing was sent. */
  SERVER_UNAVAILABLE,
  /** The server has another type, or another layout of it. Nothing was sent. */
  TYPE_MISMATCH,
  /** The server did not answer within {@code server_timeout}. The goal is being cancelled. */
  ACCEPT_TIMEOUT,
  /** The server turned the goal down. */
  REJECTED,
  /** The server gave the goal up, or its result reports an error. */
  ABORTED,
  /** The goal was cancelled. For a node, that was someone else's doing. */
  CANCELED,
  /** The server that had the goal has gone. The goal is cancelled if it returns. */
  SERVER_LOST,
  /** The server no longer knows the goal, or does not hand over its result. */
  RESULT_LOST,
  /**
   * No feedback came for {@code feedback_timeout}, or the goal never started. It is being
   * cancelled.
   */
  FEEDBACK_TIMEOUT,
  /** An earlier goal of the tree may still be moving the robot. Nothing was sent. */
  PREVIOUS_GOAL_ACTIVE,
  /** The goal could not be built from the node's ports. Nothing was sent. */
  INVALID_GOAL
}
