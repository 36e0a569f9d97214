package dev.belay.ros2.action;

/** Whether an action's server could be given a goal now. */
public sealed interface Readiness {
  /** The server could be given a goal. */
  record Ready() implements Readiness {}

  /** No server is known. */
  record Absent() implements Readiness {}

  /** There is a server, but its lifecycle node is not known to be active. */
  record Inactive(String why) implements Readiness {}

  /** There is a server that Belay cannot talk to. */
  record Refused(FailureReason reason, String why) implements Readiness {}
}
