package dev.belay.core.script;

import dev.belay.core.text.Wording;
import dev.belay.core.value.Data;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Conversions between numbers, booleans and text. A boolean and an enum constant count as integers.
 * Text must spell a value as a whole, except for the spaces around it. A conversion that would lose
 * something throws {@link IllegalArgumentException}.
 */
public final class Scalars {
  /** How far apart two numbers may be and still be equal: 2^-23. */
  public static final double EPSILON = 0x1p-23;

  private static final long MAX_EXACT = (1L << 53) - 1;
  private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]++");
  private static final Pattern IN_RADIX =
      Pattern.compile(
          "([-+]?)0(?:x(\\p{XDigit}++)|o([0-7]++)|b([01]++))", Pattern.CASE_INSENSITIVE);
  private static final Pattern REAL =
      Pattern.compile(
          "[-+]?(?:([0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:e[+-]?[0-9]++)?|infinity|inf|nan)",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ZERO = Pattern.compile("[0.]++");

  private static final Pattern TRAILING_ZEROS = Pattern.compile("\\.?0++$");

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

  /** As {@link #toDouble}, but NaN where that would throw. */
  public static double toDoubleOrNaN(@Nullable Object value) {
    if (isReal(value)) {
      return toDouble(value);
    }
    long whole = isNumber(value) ? toLong(value) : Long.MAX_VALUE;
    return whole > MAX_EXACT || whole < -MAX_EXACT ? Double.NaN : (double) whole;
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

  /** Zero is false, and a negative number or NaN is refused. */
  public static boolean toBoolean(double value) {
    if (!(value >= 0)) {
      throw new IllegalArgumentException(value + " is neither true nor false");
    }
    return value != 0;
  }

  /** A real number gets six decimals. */
  public static String toText(Object value) {
    if (value instanceof Literal literal) {
      return literal.text();
    }
    if (value instanceof String || value instanceof Enum || value instanceof Data) {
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

  /**
   * Any value as text for a person: a real number has up to six decimals, and no trailing zeros.
   */
  public static String toWords(Object value) {
    if (isReal(value)) {
      return TRAILING_ZEROS.matcher(toText(value)).replaceFirst("");
    }
    return value instanceof Literal literal ? literal.text() : value.toString();
  }

  /** Reads a whole number in any spelling, such as {@code 12}, {@code 12.0} or {@code 0xC}. */
  public static long parseLong(String text) {
    Number number = read(text);
    if (number == null || number.doubleValue() != Math.rint(number.doubleValue())) {
      throw new IllegalArgumentException(describe(text) + " is not an integer");
    }
    if (number instanceof Double real && Math.abs(real) > MAX_EXACT) {
      throw outOfRange(text);
    }
    return number.longValue();
  }

  /** Reads a number in any spelling. */
  public static double parseDouble(String text) {
    Number number = read(text);
    if (number == null) {
      throw new IllegalArgumentException(describe(text) + " is not a number such as 1.5");
    }
    return Math.copySign(number.doubleValue(), text.strip().startsWith("-") ? -1 : 1);
  }

  /** Reads 0, 1, or true or false in any letter case. */
  public static boolean parseBoolean(String text) {
    double number = toDoubleOrNaN(meaningOf(text));
    if (number != 0 && number != 1) {
      throw new IllegalArgumentException(describe(text) + " is neither true nor false");
    }
    return number == 1;
  }

  /** The Boolean or the Number that the text spells. */
  public static @Nullable Object meaningOf(String text) {
    String word = text.strip();
    return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")
        ? Boolean.valueOf(word)
        : numberIn(word);
  }

  /** The number that the text spells, as the narrowest of Integer, Long and Double. */
  public static @Nullable Number numberIn(String text) {
    try {
      return read(text);
    } catch (IllegalArgumentException outOfRange) {
      return null;
    }
  }

  /** Null if the text is no number. */
  private static @Nullable Number read(String text) {
    String word = text.strip();
    Matcher real = REAL.matcher(word);
    if (!real.matches()) {
      return readInRadix(word);
    }
    String digits = real.group(1);
    if (digits == null) {
      double infinity = word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return word.toLowerCase(Locale.ROOT).endsWith("nan") ? Double.NaN : infinity;
    }
    double value = Double.parseDouble(word);
    if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(digits).matches())) {
      throw outOfRange(text);
    }
    try {
      return INTEGER.matcher(word).matches() ? narrowest(Long.parseLong(word)) : (Number) value;
    } catch (NumberFormatException tooLong) {
      return value;
    }
  }

  private static @Nullable Number readInRadix(String word) {
    Matcher number = IN_RADIX.matcher(word);
    if (!number.matches()) {
      return null;
    }
    int radix = number.group(2) != null ? 16 : number.group(3) != null ? 8 : 2;
    try {
      return narrowest(Long.parseLong(number.group(1) + word.substring(number.end(1) + 2), radix));
    } catch (NumberFormatException tooLong) {
      throw outOfRange(word);
    }
  }

  /** An Integer if it fits one. */
  public static Number narrowest(long whole) {
    return whole == (int) whole ? (Number) (int) whole : (Number) whole;
  }

  private static IllegalArgumentException outOfRange(String text) {
    return new IllegalArgumentException(describe(text) + " is out of range");
  }

  /** A short form of a value, for messages. */
  public static String describe(@Nullable Object value) {
    if (value instanceof String || value instanceof Literal) {
      return Wording.quote(toText(value));
    }
    if (value == null) {
      return "an entry with no value";
    }
    if (value instanceof List || value instanceof Map) {
      return value instanceof List ? "a list" : "a map";
    }
    return isNumber(value) ? value.toString() : "a " + value.getClass().getSimpleName();
  }
}
