package dev.belay.mission.operator;

/** A {@link RemoteBelay} gave no usable answer. It may still carry out the request. */
public final class NoAnswerException extends RuntimeException {
  NoAnswerException(String message) {
    super(message);
  }
}
