package dev.belay.core.store;

import dev.belay.core.script.Literal;
import dev.belay.core.script.Scalars;
import dev.belay.core.text.Wording;
import dev.belay.core.value.Converter;
import dev.belay.core.value.Data;
import dev.belay.core.value.ValueAdapter;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The conversions of one registry: the built-in ones, and its parsers and adapters. */
public final class Converters implements Converter {
  private static final Pattern JSON_ITEM =
      Pattern.compile(
          "\\G\\s*+(?:([\"'])((?:(?!\\1)[^\\\\])*+)\\1|([^\\s,\"'\\[\\]{}]++))\\s*+(?:,|\\z)");

  private final Map<Class<?>, Function<String, ?>> parsers = new ConcurrentHashMap<>();
  private final Map<Class<?>, Function<String, ?>> listParsers = new ConcurrentHashMap<>();
  private final List<ValueAdapter> adapters = new CopyOnWriteArrayList<>();

  /** Replaces the built-in reading of text as this type. */
  public <T> void addParser(Class<T> type, Function<String, ? extends T> parser) {
    parsers.put(ValueTypes.boxed(type), parser);
  }

  /** Replaces the splitting of text for lists of this element. */
  public <E> void addListParser(Class<E> element, Function<String, List<E>> parser) {
    listParsers.put(ValueTypes.boxed(element), parser);
  }

  /** Whether text can be read as {@link Data}. */
  boolean readsData() {
    return parsers.containsKey(Data.class);
  }

  /** The latest is asked first. */
  public void addAdapter(ValueAdapter adapter) {
    adapters.add(0, adapter);
  }

  @Override
  @SuppressWarnings("unchecked") // The result is of the type, or of its box.
  public <T> T convert(Object value, Class<T> type) {
    return (T) convert(value, ValueTypes.boxed(type), null);
  }

  @Override
  @SuppressWarnings("unchecked") // Each element has been converted.
  public <E> List<E> convertList(Object value, Class<E> element) {
    return (List<E>) convert(value, List.class, ValueTypes.boxed(element));
  }

  /** {@code element} is the class of a list's items, or null for any other type. */
  public Object convert(Object value, Class<?> type, @Nullable Class<?> element) {
    if (value instanceof Literal literal) {
      return type == Object.class ? literal.untyped() : convert(literal.text(), type, element);
    }
    try {
      if (element != null) {
        return toList(value, element);
      }
      return type.isInstance(value) ? value : change(value, type);
    } catch (IllegalArgumentException e) {
      throw e;
    } catch (RuntimeException e) {
      // Users' parsers and adapters may refuse with any exception.
      throw new IllegalArgumentException(Wording.causeOf(e), e);
    }
  }

  private Object change(Object value, Class<?> type) {
    if (value instanceof Data) {
      return convert(value.toString(), type, null);
    }
    Function<String, ?> parser = parsers.get(type);
    if (parser != null && value instanceof String text) {
      return Objects.requireNonNull(parser.apply(text), "the parser returned nothing");
    }
    if (value instanceof String || Scalars.isNumber(value)) {
      Object scalar = toScalar(value, type);
      if (scalar != null) {
        return scalar;
      }
    }
    Object adapted = adapt(value, type);
    if (adapted == null) {
      throw new IllegalArgumentException(
          Scalars.describe(value) + " does not convert to " + ValueTypes.nameOf(type));
    }
    return adapted;
  }

  private @Nullable Object adapt(Object value, Class<?> type) {
    for (ValueAdapter adapter : adapters) {
      Object adapted = adapter.adapt(value, type);
      if (adapted != null) {
        return type.cast(adapted);
      }
    }
    return null;
  }

  private static @Nullable Object toScalar(Object value, Class<?> type) {
    if (type == String.class) {
      return Scalars.toText(value);
    }
    if (type == Boolean.class) {
      return value instanceof String text ? Scalars.parseBoolean(text) : Scalars.toBoolean(value);
    }
    if (ValueTypes.INTEGERS.contains(type)) {
      return narrow(
          value instanceof String text ? Scalars.parseLong(text) : Scalars.toLong(value), type);
    }
    if (type.isEnum()) {
      return toConstant(value, type);
    }
    if (!ValueTypes.REALS.contains(type) && type != Duration.class) {
      return null;
    }
    double real =
        value instanceof String text ? Scalars.parseDouble(text) : Scalars.toDouble(value);
    if (type == Duration.class) {
      if (!(real >= 0 && real < 1e12)) {
        throw new IllegalArgumentException(Scalars.describe(value) + " is not a time in ms");
      }
      return Duration.ofNanos(Math.round(real * 1e6));
    }
    if (type == Float.class && Double.isFinite(real) && Float.isInfinite((float) real)) {
      throw new IllegalArgumentException(real + " is out of range for float");
    }
    return type == Float.class ? (Object) (float) real : (Object) real;
  }

  private static Object narrow(long whole, Class<?> type) {
    Number number = whole;
    if (type == Integer.class) {
      number = (int) whole;
    } else if (type == Short.class) {
      number = (short) whole;
    } else if (type == Byte.class) {
      number = (byte) whole;
    }
    if (number.longValue() != whole) {
      throw new IllegalArgumentException(whole + " is out of range for " + ValueTypes.nameOf(type));
    }
    return number;
  }

  private static Object toConstant(Object value, Class<?> type) {
    Object[] constants = type.getEnumConstants();
    String name = value instanceof String text ? text.strip() : null;
    Object number = value instanceof String text ? Scalars.numberIn(text) : value;
    for (int i = 0; i < constants.length; i++) {
      if (((Enum<?>) constants[i]).name().equals(name)
          || (number != null && Scalars.toLong(number) == i)) {
        return constants[i];
      }
    }
    throw new IllegalArgumentException(
        Scalars.describe(value) + " is not one of " + Arrays.toString(constants));
  }

  private Object toList(Object value, Class<?> element) {
    Collection<?> items;
    if (value instanceof String text) {
      Function<String, ?> parser = listParsers.get(element);
      if (parser != null) {
        return parser.apply(text);
      }
      items = split(text.strip());
    } else if (value instanceof Collection<?> collection) {
      if (value instanceof List && collection.stream().allMatch(element::isInstance)) {
        return value;
      }
      items = collection;
    } else if (value.getClass().isArray()) {
      items =
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList();
    } else if (Scalars.isNumber(value) || value instanceof Data) {
      items = List.of(value);
    } else {
      items = (List<?>) change(value, List.class);
    }
    List<Object> converted = new ArrayList<>(items.size());
    for (Object item : items) {
      if (item == null) {
        throw new IllegalArgumentException("item " + converted.size() + " has no value");
      }
      converted.add(convert(item, element, null));
    }
    return Collections.unmodifiableList(converted);
  }

  /** The items of {@code a; b; c}, or of a flat JSON array. */
  static List<String> split(String text) {
    if (!text.startsWith("json:") && !text.startsWith("[")) {
      List<String> parts = Arrays.stream(text.split(";", -1)).map(String::strip).toList();
      return parts.get(parts.size() - 1).isEmpty() ? parts.subList(0, parts.size() - 1) : parts;
    }
    List<String> items = new ArrayList<>();
    String array = text.replaceFirst("^json:", "").strip();
    boolean bracketed = array.startsWith("[") && array.endsWith("]");
    String inner = bracketed ? array.substring(1, array.length() - 1).strip() : "";
    int end = 0;
    for (Matcher item = JSON_ITEM.matcher(inner); item.find(); end = item.end()) {
      items.add(item.group(2) != null ? item.group(2) : item.group(3));
    }
    if (!bracketed || end < inner.length()) {
      throw new IllegalArgumentException(
          Wording.quote(text) + " is not a JSON array of numbers, booleans or unescaped text");
    }
    return items;
  }

  /** Whether a port of type {@code port} may use an entry that was declared as {@code entry}. */
  public boolean mayShare(Class<?> entry, Class<?> port) {
    if (entry == String.class || entry.isAssignableFrom(port) || port.isAssignableFrom(entry)) {
      return true;
    }
    if (entry.isEnum() && port == String.class) {
      return true;
    }
    if (ValueTypes.isPrimitive(entry) || ValueTypes.isPrimitive(port)) {
      return ValueTypes.sameFamily(entry, port);
    }
    return adapters.stream().anyMatch(a -> a.mayAdapt(entry, port) || a.mayAdapt(port, entry));
  }
}
