package dev.belay.msg;

import dev.belay.msg.text.Wording;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the field types share in converting values. */
final class FieldValues {
  private FieldValues() {}

  static FieldException mismatch(Object expected, @Nullable Object value) {
    return new FieldException("expected " + expected + ", not " + describe(value));
  }

  private static String describe(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return Wording.shorten(String.valueOf(value));
    }
    if (value instanceof CharSequence) {
      return Wording.quote(value.toString());
    }
    if (value instanceof Message message) {
      return message.layout().name();
    }
    if (value instanceof TypedMessage typed) {
      return typed.type().name();
    }
    if (value instanceof Collection<?> || value.getClass().isArray()) {
      return "a list";
    }
    return value instanceof Map<?, ?> ? "a map" : "a " + value.getClass().getSimpleName();
  }

  /** A collection or a Java array as a list, which may be a view of it. */
  static List<?> asList(ArrayType type, Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    if (value instanceof Collection<?> collection) {
      return new ArrayList<>(collection);
    }
    if (value instanceof byte[] bytes
        && type.element() instanceof Primitive element
        && element.isOctet()) {
      return new PrimitiveList(element, bytes.clone());
    }
    if (value == null || !value.getClass().isArray()) {
      throw mismatch(type, value);
    }
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return Array.get(value, index);
      }

      @Override
      public int size() {
        return Array.getLength(value);
      }
    };
  }
}
