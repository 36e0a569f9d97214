package dev.belay.core.value;

import org.jspecify.annotations.Nullable;

/** Lets scripts read the fields of values that are neither records nor maps. */
@FunctionalInterface
public interface FieldReader {
  /**
   * Returns the field, or null if this reader is not for such a value. If the value lacks the
   * field, throw {@link IllegalArgumentException}.
   */
  @Nullable Object read(Object value, String field);
}
