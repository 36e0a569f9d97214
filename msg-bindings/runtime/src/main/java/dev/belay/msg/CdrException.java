package dev.belay.msg;

/** Bytes are not a CDR encoding of the layout that they were read with. */
public final class CdrException extends IllegalArgumentException {
  CdrException(String message) {
    super(message);
  }
}
