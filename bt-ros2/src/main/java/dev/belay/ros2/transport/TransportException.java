package dev.belay.ros2.transport;

/** A transport could not do what was asked, and sent nothing. The message is fit for a user. */
public final class TransportException extends RuntimeException {
  public TransportException(String message) {
    super(message);
  }

  public TransportException(String message, Throwable cause) {
    super(message, cause);
  }
}
