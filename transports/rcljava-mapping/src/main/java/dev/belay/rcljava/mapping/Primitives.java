package dev.belay.rcljava.mapping;

import dev.belay.msg.Primitive;
import java.lang.reflect.Type;
import java.math.BigInteger;

/** rcljava holds an unsigned number in the signed Java type of the same width, bit for bit. */
final class Primitives {
  private Primitives() {}

  static boolean holds(Type held, Primitive type) {
    return switch (type) {
      case BOOL -> held.equals(boolean.class) || held.equals(Boolean.class);
      case BYTE, CHAR, INT8, UINT8 -> held.equals(byte.class) || held.equals(Byte.class);
      case INT16, UINT16 -> held.equals(short.class) || held.equals(Short.class);
      case INT32, UINT32 -> held.equals(int.class) || held.equals(Integer.class);
      case INT64, UINT64 -> held.equals(long.class) || held.equals(Long.class);
      case FLOAT32 -> held.equals(float.class) || held.equals(Float.class);
      case FLOAT64 -> held.equals(double.class) || held.equals(Double.class);
    };
  }

  static Object toSigned(Primitive type, Object value) {
    return switch (type) {
      case BYTE, CHAR, INT8, UINT8 -> ((Number) value).byteValue();
      case INT16, UINT16 -> ((Number) value).shortValue();
      case UINT32 -> ((Number) value).intValue();
      case UINT64 -> ((Number) value).longValue();
      case BOOL, INT32, INT64, FLOAT32, FLOAT64 -> value;
    };
  }

  static Object fromSigned(Primitive type, Object value) {
    return switch (type) {
      case BYTE, CHAR, UINT8 -> Byte.toUnsignedInt((Byte) value);
      case UINT16 -> Short.toUnsignedInt((Short) value);
      case UINT32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64 -> (Long) value < 0 ? new BigInteger(Long.toUnsignedString((Long) value)) : value;
      case BOOL, INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 -> value;
    };
  }
}
