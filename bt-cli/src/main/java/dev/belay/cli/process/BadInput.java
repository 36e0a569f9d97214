package dev.belay.cli.process;

/** Something that the user gave cannot be used. The message says what, and what to do. */
public final class BadInput extends RuntimeException {
  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }
}
