package dev.belay.msg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** A big-endian sender, which shares no code with the codec. */
final class BigEndian {
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  static byte[] encode(Message message) {
    BigEndian writer = new BigEndian();
    writer.write(message.layout(), message);
    byte[] bytes = new byte[4 + writer.body.size()];
    System.arraycopy(writer.body.toByteArray(), 0, bytes, 4, writer.body.size());
    return bytes;
  }

  private void write(FieldType type, Object value) {
    if (value instanceof Message message) {
      if (message.layout().fields().isEmpty()) {
        body.write(0);
      }
      message.layout().fields().forEach(field -> write(field.type(), message.get(field.name())));
    } else if (type instanceof ArrayType array) {
      if (!array.fixed()) {
        bits(((List<?>) value).size(), 4);
      }
      ((List<?>) value).forEach(item -> write(array.element(), item));
    } else if (type instanceof StringType string && string.wide()) {
      bits(((String) value).length(), 4);
      ((String) value).chars().forEach(unit -> bits(unit, 4));
    } else if (value instanceof String text) {
      byte[] utf8 = (text + '\0').getBytes(UTF_8);
      bits(utf8.length, 4);
      body.writeBytes(utf8);
    } else if (value instanceof Boolean flag) {
      body.write(flag ? 1 : 0);
    } else if (value instanceof Float number) {
      bits(Float.floatToIntBits(number), 4);
    } else if (value instanceof Double number) {
      bits(Double.doubleToLongBits(number), 8);
    } else {
      bits(((Number) value).longValue(), ((Primitive) type).size());
    }
  }

  private void bits(long bits, int size) {
    while (body.size() % size != 0) {
      body.write(0);
    }
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
      body.write((int) (bits >> shift));
    }
  }
}
