package dev.belay.cli;

/** Something that the user gave cannot be used. The message says what, and what to do. */
final class BadInput extends RuntimeException {
  BadInput(String message) {
    super(message);
  }

  BadInput(String message, Throwable cause) {
    super(message, cause);
  }
}
