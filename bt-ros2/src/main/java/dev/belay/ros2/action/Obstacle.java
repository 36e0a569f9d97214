package dev.belay.ros2.action;

/** What keeps goals from a server that is there. */
sealed interface Obstacle {
  String message();

  /** Waiting would not help. */
  record Refusal(FailureReason reason, String message) implements Obstacle {}

  /** Its lifecycle node is not active, so it counts as not there. */
  record Inactive(String message) implements Obstacle {}
}
