package dev.belay.rcljava.mapping;

/** A generated class does not fit a layout, or a value cannot pass through rcljava. */
public final class MappingException extends RuntimeException {
  MappingException(String message) {
    super(message);
  }

  MappingException(String message, Throwable cause) {
    super(message, cause);
  }
}
