package dev.belay.core.script;

import dev.belay.core.text.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * BehaviorTree.CPP's conversions between numbers, booleans and text. A boolean and an enum constant
 * count as integers. A conversion that would lose something throws {@link
 * IllegalArgumentException}.
 */
public final class Scalars {
  /** How far apart two numbers may be and still be equal: 2^-23. */
  public static final double EPSILON = 0x1p-23;

  private static final long MAX_EXACT = (1L << 53) - 1;
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]++");
  private static final Pattern REAL =
      Pattern.compile(
          "-?(?:([0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:e[+-]?[0-9]++)?|infinity|inf|nan)",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ZERO = Pattern.compile("[0.]++");

  private Scalars() {}

  /** Whether it is a number, a boolean or an enum constant. */
  public static boolean isNumber(@Nullable Object value) {
    return value instanceof Number || value instanceof Boolean || value instanceof Enum;
  }

  /** Whether its class is one with fractions, whatever its value. */
  public static boolean isReal(@Nullable Object value) {
    return value instanceof Double || value instanceof Float || value instanceof BigDecimal;
  }

  /** An integer must be small enough to stay exact. */
  public static double toDouble(@Nullable Object value) {
    if (value instanceof Double real) {
      return real;
    }
    if (value instanceof Number number && isReal(value)) {
      return number.doubleValue();
    }
    long whole = toLong(value);
    if (whole > MAX_EXACT || whole < -MAX_EXACT) {
      throw new IllegalArgumentException(whole + " is too large to be exact as a double");
    }
    return (double) whole;
  }

  /** A real number must be whole. Text is refused. */
  @SuppressWarnings("EnumOrdinal") // An enum's number in a script is its ordinal.
  public static long toLong(@Nullable Object value) {
    if (value instanceof Number number) {
      return isReal(value) ? toLong(number.doubleValue()) : number.longValue();
    }
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    if (value instanceof Enum<?> constant) {
      return constant.ordinal();
    }
    throw new IllegalArgumentException(describe(value) + " is not a number");
  }

  /** The number must be whole and in range. */
  public static long toLong(double value) {
    if (value != Math.rint(value) || value >= 0x1p63 || value < -0x1p63) {
      throw new IllegalArgumentException(value + " is not an integer");
    }
    return (long) value;
  }

  /** An integer must be 0 or 1; a real number must not be negative. */
  public static boolean toBoolean(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    }
    if (isReal(value)) {
      return toBoolean(toDouble(value));
    }
    long whole = isNumber(value) ? toLong(value) : -1;
    if (whole != 0 && whole != 1) {
      throw new IllegalArgumentException(describe(value) + " is neither true nor false");
    }
    return whole == 1;
  }

  /** Zero is false, and a negative number is refused. */
  public static boolean toBoolean(double value) {
    if (value < 0) {
      throw new IllegalArgumentException(value + " is neither true nor false");
    }
    return value != 0;
  }

  /** A real number gets six decimals. */
  public static String toText(Object value) {
    if (value instanceof String || value instanceof Enum) {
      return value.toString();
    }
    if (!isReal(value)) {
      return Long.toString(toLong(value));
    }
    double real = toDouble(value);
    if (Double.isNaN(real)) {
      return "nan";
    }
    String sign = Math.copySign(1, real) < 0 ? "-" : "";
    return Double.isInfinite(real)
        ? sign + "inf"
        : sign + new BigDecimal(Math.abs(real)).setScale(6, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** Reads the integer that the text starts with. */
  public static long parseLong(String text) {
    Matcher number = INTEGER.matcher(text);
    if (!number.lookingAt()) {
      throw new IllegalArgumentException(describe(text) + " is not an integer");
    }
    try {
      return Long.parseLong(number.group());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(describe(text) + " is out of range", e);
    }
  }

  /** Reads the number that the text starts with. */
  public static double parseDouble(String text) {
    Matcher number = REAL.matcher(text);
    if (!number.lookingAt()) {
      throw new IllegalArgumentException(describe(text) + " is not a number");
    }
    String digits = number.group(1);
    if (digits == null) {
      double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return number.group().toLowerCase(Locale.ROOT).endsWith("nan") ? Double.NaN : infinity;
    }
    double value = Double.parseDouble(number.group());
    if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(digits).matches())) {
      throw new IllegalArgumentException(describe(text) + " is out of range");
    }
    return value;
  }

  /** Reads 0, 1, or true or false in lower case, capitalised or in capitals. */
  public static boolean parseBoolean(String text) {
    return switch (text) {
      case "1", "true", "True", "TRUE" -> true;
      case "0", "false", "False", "FALSE" -> false;
      default -> throw new IllegalArgumentException(describe(text) + " is neither true nor false");
    };
  }

  /** The number that the whole text spells, as the narrowest of Integer, Long and Double. */
  public static @Nullable Number numberIn(String text) {
    try {
      if (INTEGER.matcher(text).matches() && Math.abs(parseDouble(text)) < 0x1p63) {
        long whole = parseLong(text);
        return whole == (int) whole ? (Number) (int) whole : (Number) whole;
      }
      return REAL.matcher(text).matches() ? (Number) parseDouble(text) : null;
    } catch (IllegalArgumentException outOfRange) {
      return null;
    }
  }

  /** A short form of a value, for messages. */
  public static String describe(@Nullable Object value) {
    if (value instanceof String text) {
      return Wording.quote(text);
    }
    if (value == null) {
      return "an entry with no value";
    }
    return isNumber(value) ? value.toString() : "a " + value.getClass().getSimpleName();
  }
}
