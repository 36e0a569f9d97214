package dev.belay.core.store;

import dev.belay.core.script.Literal;
import dev.belay.core.script.Scalars;
import dev.belay.core.value.Data;
import dev.belay.core.value.FieldReader;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;

/** Steps into values, for one tree's ports, scripts and loops. Thread-safe. */
public final class Steps {
  /** Text starts like JSON, but cannot be read as JSON. */
  public static final class Malformed extends IllegalArgumentException {
    Malformed(IllegalArgumentException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private static final Pattern INDEX = Pattern.compile("[0-9]{1,9}");
  private static final Pattern JSON_START = Pattern.compile("[\\s\\uFEFF]*+(json:\\s*+)?[\\[{]");

  private final Fields fields;
  private final Converters converters;

  /**
   * The parsed value of each text, kept for as long as the text lives, so that a tick does not
   * parse it again.
   */
  private final Map<String, Object> spelled = new WeakHashMap<>(2);

  public Steps(List<FieldReader> readers, Converters converters) {
    this.fields = new Fields(readers);
    this.converters = converters;
  }

  /**
   * A field, or a list's item if the step is a number. It may be a {@link Literal}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Object into(Object value, String step) {
    Object whole = opened(value);
    if (!(whole instanceof Map) && INDEX.matcher(step).matches()) {
      return item(items(whole), Integer.parseInt(step));
    }
    return asWritten(whole, step, fields.read(whole, step));
  }

  /** The number of a list's items or of a map's keys. */
  int size(Object value) {
    Object whole = opened(value);
    return whole instanceof Map<?, ?> map ? map.size() : items(whole).size();
  }

  /**
   * A value as a list. Text is read as a list port would read it, and a number is a list of one.
   *
   * @throws IllegalArgumentException if it is no list
   */
  public List<?> items(Object value) {
    Object whole = opened(value);
    if (whole instanceof String || Scalars.isNumber(whole)) {
      return (List<?>) spell(whole.toString());
    }
    if (whole instanceof Collection<?> collection) {
      return whole instanceof List<?> list ? list : new ArrayList<>(collection);
    }
    if (!whole.getClass().isArray()) {
      throw new IllegalArgumentException(Scalars.describe(whole) + " is not a list");
    }
    return new AbstractList<Object>() {
      @Override
      public Object get(int index) {
        return Array.get(whole, index);
      }

      @Override
      public int size() {
        return Array.getLength(whole);
      }
    };
  }

  /**
   * One item, which may be a {@link Literal}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Object item(List<?> list, int index) {
    if (index < 0 || index >= list.size()) {
      throw new IllegalArgumentException("a list of " + list.size() + " has no item " + index);
    }
    Object item = list.get(index);
    if (item == null) {
      throw new IllegalArgumentException("item " + index + " has no value");
    }
    return asWritten(list, index, item);
  }

  private static Object asWritten(Object whole, Object step, Object part) {
    return whole instanceof Data data && data.isBare(step) ? Literal.of(part.toString()) : part;
  }

  private Object opened(Object value) {
    Object plain = value instanceof Literal literal ? literal.untyped() : value;
    return plain instanceof String text && JSON_START.matcher(text).lookingAt()
        ? spell(text)
        : plain;
  }

  private synchronized Object spell(String text) {
    Object known = spelled.get(text);
    if (known != null) {
      return known;
    }
    try {
      Object data =
          converters.readsData() && JSON_START.matcher(text).lookingAt()
              ? converters.convert(text, Data.class)
              : Data.list(Converters.split(text.strip()).stream().map(Data.Bare::new).toList());
      // The only item may be the text itself, which would then live for ever.
      if (!(data instanceof List<?> list && list.size() == 1 && text.equals(list.get(0)))) {
        spelled.put(text, data);
      }
      return data;
    } catch (IllegalArgumentException e) {
      throw new Malformed(e);
    }
  }
}
