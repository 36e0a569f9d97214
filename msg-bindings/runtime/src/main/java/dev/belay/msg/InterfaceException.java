package dev.belay.msg;

/** A type is unknown, or its definition cannot be used. The message is fit to show to a user. */
public final class InterfaceException extends IllegalArgumentException {
  InterfaceException(String message) {
    super(message);
  }

  InterfaceException(String message, Throwable cause) {
    super(message, cause);
  }
}
