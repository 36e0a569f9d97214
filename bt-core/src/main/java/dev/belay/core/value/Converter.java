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

  /** The items of {@code a;b;c}, or of a flat {@code json:[a,b,c]}, with their spaces. */
  List<String> split(String text);

  /** The same, but refusing text that only starts with a number, such as "1,5" or "90deg". */
  Converter exact();
}
