package dev.belay.msg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable list of primitives, kept as they go on the wire: packed and little-endian. */
final class PrimitiveList extends AbstractList<Object> implements RandomAccess {
  final Primitive type;

  /** Never written to, and never handed to a user. */
  final byte[] bytes;

  private final ByteBuffer view;

  PrimitiveList(Primitive type, byte[] bytes) {
    this.type = type;
    this.bytes = bytes;
    this.view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static PrimitiveList copyOf(Primitive type, List<?> items) {
    if (items instanceof PrimitiveList packed && packed.type == type) {
      return packed;
    }
    ByteBuffer buffer =
        ByteBuffer.allocate(Math.multiplyExact(items.size(), type.size()))
            .order(ByteOrder.LITTLE_ENDIAN);
    int index = 0;
    for (Object item : items) {
      try {
        type.write(buffer, type.convert(item));
      } catch (FieldException e) {
        throw e.within(index);
      }
      index++;
    }
    return new PrimitiveList(type, buffer.array());
  }

  @Override
  public Object get(int index) {
    return type.read(view, Objects.checkIndex(index, size()) * type.size());
  }

  @Override
  public int size() {
    return bytes.length / type.size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (other instanceof PrimitiveList list && list.type == type) {
      // NaNs are equal whatever their bits.
      return Arrays.equals(bytes, list.bytes) || (type.isFloatingPoint() && super.equals(other));
    }
    return super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }
}
