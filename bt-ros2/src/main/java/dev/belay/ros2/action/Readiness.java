package dev.belay.ros2.action;

/** Whether an action's server could be given a goal now. */
public sealed interface Readiness {
  /** It could. */
  record Ready() implements Readiness {}

  /** No server is known. */
  record Absent() implements Readiness {}

  /** There is one, but its lifecycle node is not known to be active. */
  record Inactive(String why) implements Readiness {}

  /** There is one that Belay cannot talk to. */
  record Refused(FailureReason reason, String why) implements Readiness {}
}
