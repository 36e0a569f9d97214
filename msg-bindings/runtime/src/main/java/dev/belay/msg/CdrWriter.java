package dev.belay.msg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes one message. */
final class CdrWriter {
  private static final int SPARE_BYTES = 64;

  private ByteBuffer buffer;

  CdrWriter(MessageLayout layout) {
    buffer = ByteBuffer.allocate(layout.minSize + SPARE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  byte[] write(Message message) {
    buffer.put(1, (byte) 1).position(Cdr.HEADER_SIZE);
    message(message);
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private void message(Message message) {
    FieldType[] types = message.layout().types;
    if (types.length == 0) {
      reserve(1, 1).put((byte) 0);
    }
    for (int i = 0; i < types.length; i++) {
      value(types[i], message.values[i]);
    }
  }

  private void value(FieldType type, Object value) {
    if (type instanceof Primitive primitive) {
      primitive.write(reserve(primitive.size(), primitive.size()), value);
    } else if (type instanceof StringType string) {
      string(string, (String) value);
    } else if (type instanceof ArrayType array) {
      array(array, (List<?>) value);
    } else {
      message((Message) value);
    }
  }

  private void string(StringType type, String text) {
    if (type.wide()) {
      length(text.length());
      for (int i = 0; i < text.length(); i++) {
        length(text.charAt(i));
      }
    } else {
      byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
      length(utf8.length + 1);
      reserve(1, utf8.length + 1).put(utf8).put((byte) 0);
    }
  }

  private void array(ArrayType type, List<?> items) {
    if (!type.fixed()) {
      length(items.size());
    }
    if (items instanceof PrimitiveList packed) {
      if (packed.bytes.length > 0) {
        reserve(packed.type.size(), packed.bytes.length).put(packed.bytes);
      }
    } else {
      for (int i = 0; i < items.size(); i++) {
        value(type.element(), items.get(i));
      }
    }
  }

  private void length(int value) {
    reserve(Integer.BYTES, Integer.BYTES).putInt(value);
  }

  /** Pads to {@code alignment}, and returns a buffer with room for {@code size} more bytes. */
  private ByteBuffer reserve(int alignment, int size) {
    int start = buffer.position() + ((Cdr.HEADER_SIZE - buffer.position()) & (alignment - 1));
    int end = Math.addExact(start, size);
    if (end > buffer.capacity()) {
      int capacity = Math.max(Math.addExact(end, SPARE_BYTES), buffer.capacity() * 2);
      buffer =
          ByteBuffer.wrap(Arrays.copyOf(buffer.array(), capacity)).order(ByteOrder.LITTLE_ENDIAN);
    }
    return buffer.position(start);
  }
}
