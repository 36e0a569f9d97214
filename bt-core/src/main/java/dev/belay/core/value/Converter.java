package dev.belay.core.value;

import java.time.Duration;
import java.util.List;

/**
 * How text and values become the types that ports want. Numbers, booleans, text, enums, {@link
 * Duration} (in milliseconds) and lists are built in. A value that does not convert gives an {@link
 * IllegalArgumentException} with the cause.
 */
public interface Converter {
  /** Converts as a port of that type would. */
  <T> T convert(Object value, Class<T> type);

  /** Converts as a list port would. */
  <E> List<E> convertList(Object value, Class<E> element);
}
