package dev.belay.ros2.action.protocol;

/** What a server's reply to a cancel says about the goal. */
public enum CancelReply {
  /** It lists the goal among those being cancelled. */
  CANCELING,
  /** rclcpp's code 1, or rclpy's code 0 with an empty list. */
  REFUSED,
  /** Code 2: not accepted yet, expired, or never this server's. The server remembers nothing. */
  UNKNOWN_GOAL,
  /** Code 3, which is also given while the goal is still braking, so it proves no end. */
  NOT_CANCELABLE
}
