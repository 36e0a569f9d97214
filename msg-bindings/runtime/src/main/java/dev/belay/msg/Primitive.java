package dev.belay.msg;

import dev.belay.msg.text.Wording;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Locale;

/**
 * The types of fixed size. {@code byte} and {@code char} are unsigned 8-bit integers.
 *
 * <p>A message holds each as its {@link #javaType()}, with one exception: a {@code uint64} above
 * {@link Long#MAX_VALUE} is a {@link BigInteger}.
 */
public enum Primitive implements FieldType {
  BOOL(1, Boolean.class, 0, 1),
  BYTE(1, Integer.class, 0, 255),
  CHAR(1, Integer.class, 0, 255),
  INT8(1, Integer.class, Byte.MIN_VALUE, Byte.MAX_VALUE),
  UINT8(1, Integer.class, 0, 255),
  INT16(2, Integer.class, Short.MIN_VALUE, Short.MAX_VALUE),
  UINT16(2, Integer.class, 0, 65_535),
  INT32(4, Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE),
  UINT32(4, Long.class, 0, 0xFFFF_FFFFL),
  INT64(8, Long.class, Long.MIN_VALUE, Long.MAX_VALUE),
  UINT64(8, Long.class, 0, Long.MAX_VALUE),
  FLOAT32(4, Float.class, 0, 0),
  FLOAT64(8, Double.class, 0, 0);

  private static final int LONGEST_NUMBER = 1_100; // Holds the exact expansion of any double.
  private static final int MOST_INTEGER_DIGITS = 20;

  private final int size;
  private final Class<?> javaType;
  private final long min;
  private final long max;

  Primitive(int size, Class<?> javaType, long min, long max) {
    this.size = size;
    this.javaType = javaType;
    this.min = min;
    this.max = max;
  }

  /** Bytes on the wire. */
  public int size() {
    return size;
  }

  /** Boolean, Integer, Long, Float or Double: the narrowest that holds every value. */
  public Class<?> javaType() {
    return javaType;
  }

  /** Whether this is an 8-bit integer, so that a {@code byte[]} can stand for an array of it. */
  public boolean isOctet() {
    return size == 1 && this != BOOL;
  }

  /** Whether this is {@code float32} or {@code float64}. */
  boolean isFloatingPoint() {
    return this == FLOAT32 || this == FLOAT64;
  }

  @Override
  public Object zero() {
    return convert(0);
  }

  @Override
  public Object convert(Object value) {
    if (this == BOOL && value instanceof Boolean) {
      return value;
    }
    if (!(value instanceof Number number)) {
      throw FieldValues.mismatch(this, value);
    }
    return isFloatingPoint() ? toFloatingPoint(number) : toInteger(number);
  }

  /**
   * Reads a value from text: {@code true} or {@code false} in any case, a decimal number, an
   * integer after {@code 0x}, {@code 0o} or {@code 0b}, or {@code nan} and {@code inf} for floating
   * point.
   *
   * @throws FieldException if the text is not a value of this type
   */
  public Object parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (this == BOOL && (word.equals("true") || word.equals("false"))) {
      return word.equals("true");
    }
    boolean negative = word.startsWith("-");
    String digits = negative || word.startsWith("+") ? word.substring(1) : word;
    if (digits.equals("nan")) {
      return convert(Double.NaN);
    }
    if (digits.equals("inf") || digits.equals("infinity")) {
      return convert(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    }
    BigDecimal magnitude = magnitude(digits, text);
    if (negative && magnitude.signum() == 0) {
      return convert(-0.0);
    }
    return convert(negative ? magnitude.negate() : magnitude);
  }

  private BigDecimal magnitude(String digits, String text) {
    int radix =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
    String body = radix == 10 ? digits : digits.substring(2);
    if (body.length() > LONGEST_NUMBER || body.startsWith("-") || body.startsWith("+")) {
      throw FieldValues.mismatch(this, text);
    }
    try {
      return radix == 10 ? new BigDecimal(body) : new BigDecimal(new BigInteger(body, radix));
    } catch (NumberFormatException e) {
      throw FieldValues.mismatch(this, text);
    }
  }

  private Object toFloatingPoint(Number number) {
    if (javaType.isInstance(number)) {
      return number;
    }
    Number result;
    if (this == FLOAT32) {
      result = number.floatValue();
    } else {
      result = number.doubleValue();
    }
    boolean wasInfinite =
        (number instanceof Double || number instanceof Float)
            && Double.isInfinite(number.doubleValue());
    if (Double.isInfinite(result.doubleValue()) && !wasInfinite) {
      throw outOfRange(number);
    }
    return result;
  }

  private Object toInteger(Number number) {
    long value;
    if (number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte) {
      value = number.longValue();
    } else {
      BigInteger whole = whole(number);
      if (this == UINT64 && whole.signum() > 0 && whole.bitLength() == Long.SIZE) {
        return whole;
      }
      if (whole.bitLength() >= Long.SIZE) {
        throw outOfRange(number);
      }
      value = whole.longValue();
    }
    if (value < min || value > max) {
      throw outOfRange(number);
    }
    if (this == BOOL) {
      return value != 0;
    }
    if (javaType == Long.class) {
      return value;
    }
    return (int) value;
  }

  private BigInteger whole(Number number) {
    if (number instanceof BigInteger integer) {
      return integer;
    }
    if (!(number instanceof BigDecimal) && !Double.isFinite(number.doubleValue())) {
      throw FieldValues.mismatch(this, number);
    }
    BigDecimal exact = number instanceof BigDecimal d ? d : new BigDecimal(number.doubleValue());
    if (exact.signum() == 0) {
      return BigInteger.ZERO;
    }
    // Counting digits first keeps 1e999999999 from being expanded.
    long integerDigits = (long) exact.precision() - exact.scale();
    if (integerDigits > MOST_INTEGER_DIGITS) {
      throw outOfRange(number);
    }
    if (integerDigits <= 0 || exact.stripTrailingZeros().scale() > 0) {
      throw FieldValues.mismatch(this, number);
    }
    return exact.toBigInteger();
  }

  private FieldException outOfRange(Number number) {
    String top = this == UINT64 ? Long.toUnsignedString(-1) : Long.toString(max);
    String range = isFloatingPoint() ? "" : " (" + min + " to " + top + ")";
    return new FieldException(
        Wording.shorten(number.toString()) + " is out of range for " + this + range);
  }

  /** The value of a {@code uint64} with these bits. */
  static Number unsigned(long bits) {
    return bits >= 0 ? Long.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
  }

  Object read(ByteBuffer buffer, int at) {
    return switch (this) {
      case BOOL -> buffer.get(at) != 0;
      case BYTE, CHAR, UINT8 -> Byte.toUnsignedInt(buffer.get(at));
      case INT8 -> (int) buffer.get(at);
      case INT16 -> (int) buffer.getShort(at);
      case UINT16 -> Short.toUnsignedInt(buffer.getShort(at));
      case INT32 -> buffer.getInt(at);
      case UINT32 -> Integer.toUnsignedLong(buffer.getInt(at));
      case INT64 -> buffer.getLong(at);
      case UINT64 -> unsigned(buffer.getLong(at));
      case FLOAT32 -> buffer.getFloat(at);
      case FLOAT64 -> buffer.getDouble(at);
    };
  }

  /** Appends a value that {@link #convert} returned. */
  void write(ByteBuffer buffer, Object value) {
    switch (this) {
      case BOOL -> buffer.put((byte) ((Boolean) value ? 1 : 0));
      case BYTE, CHAR, INT8, UINT8 -> buffer.put(((Number) value).byteValue());
      case INT16, UINT16 -> buffer.putShort(((Number) value).shortValue());
      case INT32, UINT32 -> buffer.putInt(((Number) value).intValue());
      case INT64, UINT64 -> buffer.putLong(((Number) value).longValue());
      case FLOAT32 -> buffer.putFloat((Float) value);
      case FLOAT64 -> buffer.putDouble((Double) value);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
