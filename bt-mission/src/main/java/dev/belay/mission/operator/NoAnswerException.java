package dev.belay.mission.operator;

/** A {@link RemoteBelay} gave no answer that can be used. What was asked may still be done. */
public final class NoAnswerException extends RuntimeException {
  NoAnswerException(String message) {
    super(message);
  }
}
