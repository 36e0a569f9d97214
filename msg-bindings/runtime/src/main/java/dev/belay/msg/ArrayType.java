package dev.belay.msg;

import java.util.Collections;
import java.util.List;

/**
 * A fixed array or a sequence, held as an immutable {@link List}. Primitives in it are not boxed
 * until they are read.
 *
 * @param element the type of the elements, never an array
 * @param fixed whether it always has {@code maxLength} elements
 * @param maxLength the size or bound; {@link Integer#MAX_VALUE} if there is none
 */
public record ArrayType(FieldType element, boolean fixed, int maxLength) implements FieldType {
  @Override
  public List<?> zero() {
    int length = fixed ? maxLength : 0;
    return element instanceof Primitive primitive
        ? new PrimitiveList(primitive, new byte[length * primitive.size()])
        : Collections.nCopies(length, element.zero());
  }

  @Override
  public List<?> convert(Object value) {
    List<?> items = FieldValues.asList(this, value);
    if (fixed ? items.size() != maxLength : items.size() > maxLength) {
      throw new FieldException(
          this
              + " takes "
              + (fixed ? "" : "at most ")
              + maxLength
              + " values, not "
              + items.size());
    }
    if (element instanceof Primitive primitive) {
      return PrimitiveList.copyOf(primitive, items);
    }
    Object[] converted = items.toArray();
    for (int i = 0; i < converted.length; i++) {
      try {
        converted[i] = element.convert(converted[i]);
      } catch (FieldException e) {
        throw e.within(i);
      }
    }
    return List.of(converted);
  }

  @Override
  public String toString() {
    String size = maxLength == Integer.MAX_VALUE ? "" : (fixed ? "" : "<=") + maxLength;
    return element + "[" + size + "]";
  }
}
