package dev.belay.msg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Reads one message. */
final class CdrReader {
  private final byte[] bytes;
  private final ByteBuffer buffer;
  private int position = Cdr.HEADER_SIZE;

  CdrReader(byte[] bytes) {
    this.bytes = bytes;
    this.buffer = ByteBuffer.wrap(bytes);
  }

  Message read(MessageLayout layout) {
    try {
      header();
      return message(layout);
    } catch (FieldException e) {
      throw new CdrException(
          "cannot read " + bytes.length + " bytes as " + layout.name() + ": " + e.getMessage());
    }
  }

  private void header() {
    if (bytes.length < Cdr.HEADER_SIZE) {
      throw new FieldException("there is no CDR header");
    }
    if (bytes[0] != 0 || (bytes[1] & ~1) != 0) {
      throw new FieldException(
          "the encoding " + HexFormat.of().formatHex(bytes, 0, 2) + " is not plain CDR");
    }
    buffer.order(bytes[1] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }

  private Message message(MessageLayout layout) {
    FieldType[] types = layout.types;
    if (types.length == 0) {
      take(1, 1);
      return layout.defaults();
    }
    Object[] values = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      try {
        values[i] = value(types[i]);
      } catch (FieldException e) {
        throw e.within(layout.fields().get(i).name());
      }
    }
    return new Message(layout, values);
  }

  private Object value(FieldType type) {
    if (type instanceof Primitive primitive) {
      return primitive.read(buffer, take(primitive.size(), primitive.size()));
    }
    if (type instanceof MessageLayout layout) {
      return message(layout);
    }
    if (type instanceof StringType string) {
      return string.wide() ? wideString(string) : string(string);
    }
    return array((ArrayType) type);
  }

  private String string(StringType type) {
    int length = length(1);
    if (length == 0) {
      return "";
    }
    checkBound(type, length - 1, type.maxLength());
    int start = take(1, length);
    if (bytes[start + length - 1] != 0) {
      throw new FieldException("the string does not end in NUL");
    }
    return new String(bytes, start, length - 1, StandardCharsets.UTF_8);
  }

  /** Both middlewares give each UTF-16 unit four bytes, and write no terminator. */
  private String wideString(StringType type) {
    int length = length(Integer.BYTES);
    checkBound(type, length, type.maxLength());
    char[] units = new char[length];
    for (int i = 0; i < length; i++) {
      int unit = buffer.getInt(take(Integer.BYTES, Integer.BYTES));
      if (unit != (char) unit) {
        throw new FieldException("the wstring is not made of four-byte UTF-16 units");
      }
      units[i] = (char) unit;
    }
    return new String(units);
  }

  private List<?> array(ArrayType type) {
    long elementSize = MessageLayout.minSize(type.element());
    int length = type.fixed() ? checkRoom(type.maxLength(), elementSize) : length(elementSize);
    checkBound(type, length, type.maxLength());
    if (type.element() instanceof Primitive primitive) {
      return primitives(primitive, length);
    }
    Object[] items = new Object[length];
    for (int i = 0; i < length; i++) {
      try {
        items[i] = value(type.element());
      } catch (FieldException e) {
        throw e.within(i);
      }
    }
    return List.of(items);
  }

  private PrimitiveList primitives(Primitive type, int length) {
    int size = type.size();
    int start = take(length == 0 ? 1 : size, length * size);
    byte[] packed = Arrays.copyOfRange(bytes, start, position);
    if (type == Primitive.BOOL) {
      for (int i = 0; i < packed.length; i++) {
        packed[i] = (byte) (packed[i] == 0 ? 0 : 1);
      }
    } else if (buffer.order() == ByteOrder.BIG_ENDIAN) {
      // Sizes are powers of two, so this mirrors each element's bytes.
      for (int i = 0; i < packed.length; i++) {
        packed[i] = bytes[start + (i ^ (size - 1))];
      }
    }
    return new PrimitiveList(type, packed);
  }

  private int length(long elementSize) {
    long length = Integer.toUnsignedLong(buffer.getInt(take(Integer.BYTES, Integer.BYTES)));
    return checkRoom(length, elementSize);
  }

  private int checkRoom(long length, long elementSize) {
    int left = bytes.length - position;
    if (length * elementSize > left) {
      throw new FieldException("a length of " + length + " is beyond the " + left + " bytes left");
    }
    return (int) length;
  }

  private static void checkBound(FieldType type, int length, int bound) {
    if (length > bound) {
      throw new FieldException("a length of " + length + " does not fit " + type);
    }
  }

  /** Steps over padding and {@code size} bytes, and returns where those bytes start. */
  private int take(int alignment, int size) {
    int start = position + ((Cdr.HEADER_SIZE - position) & (alignment - 1));
    if (size > bytes.length - start) {
      throw new FieldException("the bytes end too soon");
    }
    position = start + size;
    return start;
  }
}
