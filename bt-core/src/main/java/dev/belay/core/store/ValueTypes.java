package dev.belay.core.store;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the engine knows of the types of values. */
public final class ValueTypes {
  private static final Map<Class<?>, Class<?>> BOXES =
      Map.of(
          int.class, Integer.class,
          long.class, Long.class,
          short.class, Short.class,
          byte.class, Byte.class,
          double.class, Double.class,
          float.class, Float.class,
          boolean.class, Boolean.class);

  static final Set<Class<?>> INTEGERS = Set.of(Integer.class, Long.class, Short.class, Byte.class);

  static final Set<Class<?>> REALS = Set.of(Double.class, Float.class);

  private ValueTypes() {}

  static boolean sameFamily(Class<?> a, Class<?> b) {
    // A time is a number of milliseconds, so it goes with any number.
    if (a == Duration.class || b == Duration.class) {
      return isNumeric(a) && isNumeric(b);
    }
    return a == b
        || (INTEGERS.contains(a) && INTEGERS.contains(b))
        || (REALS.contains(a) && REALS.contains(b));
  }

  /** A number or a time. */
  public static boolean isNumeric(Class<?> type) {
    return INTEGERS.contains(type) || REALS.contains(type) || type == Duration.class;
  }

  /** A number or a boolean. */
  public static boolean isPrimitive(Class<?> type) {
    return INTEGERS.contains(type) || REALS.contains(type) || type == Boolean.class;
  }

  /** The wrapper of a primitive class; any other as it is. */
  public static Class<?> boxed(Class<?> type) {
    return BOXES.getOrDefault(type, type);
  }

  /** As messages and palettes show it. */
  public static String nameOf(Class<?> type) {
    if (type == Object.class || type == String.class) {
      return type == Object.class ? "any" : "string";
    }
    if (type == Boolean.class || type == Integer.class || type == Duration.class) {
      return type == Boolean.class ? "bool" : type == Integer.class ? "int" : "ms";
    }
    return isPrimitive(type) ? type.getSimpleName().toLowerCase(Locale.ROOT) : type.getSimpleName();
  }

  /** A value as it would be written in XML. */
  public static String literalOf(Object value) {
    if (value instanceof Duration time) {
      return BigDecimal.valueOf(time.toNanos(), 6).stripTrailingZeros().toPlainString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(ValueTypes::literalOf).collect(Collectors.joining(";"));
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }
}
