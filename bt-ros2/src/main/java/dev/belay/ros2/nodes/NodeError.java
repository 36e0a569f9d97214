package dev.belay.ros2.nodes;

/**
 * Why a service or topic node has no proper result. It writes the name to its {@code error} port.
 */
public enum NodeError {
  /** A port has no value, or one that does not fit. Nothing was sent. */
  INVALID_INPUT,
  /** The transport refused the endpoint or the message. Nothing was sent. */
  TRANSPORT_ERROR,
  /** No usable server was found within {@code discovery_timeout}. */
  SERVER_UNAVAILABLE,
  /** The other end has another type, or another layout of it. Nothing was sent or read. */
  TYPE_MISMATCH,
  /** The server did not answer in time. It may still act on the request. */
  RESPONSE_TIMEOUT,
  /** The server went away before it answered. It may have acted on the request. */
  SERVER_LOST,
  /** The server answered that it did not succeed. */
  UNSUCCESSFUL,
  /** No message came in time. */
  NO_MESSAGE,
  /** The last message or answer is older than {@code max_age}. */
  STALE,
  /** Fewer than {@code min_subscribers} were found. Nothing was sent. */
  NO_SUBSCRIBER
}
