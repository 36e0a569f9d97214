package dev.belay.ros2.action;

/** Why a goal or a ROS node failed. A node writes the name to its {@code error} port. */
public enum FailureReason {
  /** No usable server was found within {@code discovery_timeout}. Nothing was sent. */
  SERVER_UNAVAILABLE,
  /** The other end has another type, or another layout of it. Nothing was sent or read. */
  TYPE_MISMATCH,
  /** The server did not answer within {@code server_timeout}. The goal is being cancelled. */
  ACCEPT_TIMEOUT,
  /** The server rejected the goal. */
  REJECTED,
  /** The server aborted the goal, or its result reports an error. */
  ABORTED,
  /** The goal was cancelled. If a node reports this, the node did not ask for the cancel. */
  CANCELED,
  /**
   * The server has gone. A goal is cancelled if the server returns; a request may have been acted
   * on.
   */
  SERVER_LOST,
  /** The server no longer knows the goal, or does not hand over its result. */
  RESULT_LOST,
  /**
   * No feedback came for {@code feedback_timeout}, or the goal never started. It is being
   * cancelled.
   */
  FEEDBACK_TIMEOUT,
  /** The lease expired, so the goal was cancelled or not sent. */
  SUPERVISION_LOST,
  /** The guardian or the robot guard could not take the goal. Nothing was sent. */
  UNSUPERVISED,
  /** Two servers have the action's name, and both would run the goal. Nothing was sent. */
  AMBIGUOUS_SERVER,
  /**
   * An earlier goal of the tree may still be moving the robot, or an earlier cleanup failed.
   * Nothing was sent.
   */
  PREVIOUS_GOAL_ACTIVE,
  /** Another running node commands the same part of the robot. Nothing was sent. */
  RESOURCE_BUSY,
  /** A pause or a restart interrupted the work, and it is not known how to go on safely. */
  INTERRUPTED,
  /** The progress could not be saved. Nothing was sent. */
  CHECKPOINT_FAILED,
  /** The goal could not be built from the node's ports. Nothing was sent. */
  INVALID_GOAL,
  /** A port of a service or topic node has no value, or one that does not fit. Nothing was sent. */
  INVALID_INPUT,
  /** The transport refused the endpoint or the message. Nothing was sent. */
  TRANSPORT_ERROR,
  /** The service did not answer in time. It may still act on the request. */
  RESPONSE_TIMEOUT,
  /** The service answered that it did not succeed. */
  UNSUCCESSFUL,
  /** No message came in time. */
  NO_MESSAGE,
  /** The last message or answer is older than {@code max_age}. */
  STALE,
  /** Fewer than {@code min_subscribers} were found. Nothing was sent. */
  NO_SUBSCRIBER,
  /** A lifecycle node is not in the state that was wanted, or cannot get there. */
  WRONG_STATE,
  /** The server refused a request to cancel every client's goals. */
  REFUSED,
  /** A node that cancels every client's goals got no proof that they have ended. */
  UNCONFIRMED
}
