package dev.belay.msg.definition;

/** A type is unknown, or its definition cannot be used. The message is fit to show to a user. */
public final class InterfaceException extends IllegalArgumentException {
  public InterfaceException(String message) {
    super(message);
  }

  public InterfaceException(String message, Throwable cause) {
    super(message, cause);
  }
}
