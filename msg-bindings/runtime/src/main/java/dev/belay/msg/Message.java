package dev.belay.msg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value of a {@link MessageLayout}. Start from {@link MessageLayout#defaults()}.
 *
 * <p>A path is a field's name, or a way into nested messages and arrays: {@code pose.position.x},
 * {@code poses[0].header} or {@code poses.0.header}. Every method that takes one throws {@link
 * FieldException} if there is no such field or the value does not fit.
 */
public final class Message {
  private final MessageLayout layout;

  /** One for each field, as {@link FieldType#convert} returns them. Never written to. */
  final Object[] values;

  Message(MessageLayout layout, Object[] values) {
    this.layout = layout;
    this.values = values;
  }

  public MessageLayout layout() {
    return layout;
  }

  /**
   * The value at a path: a Boolean or Number (see {@link Primitive}), a String, a Message, or an
   * immutable List of one of those.
   */
  public Object get(String path) {
    int direct = layout.find(path);
    if (direct >= 0) {
      return values[direct];
    }
    FieldType type = layout;
    Object value = this;
    for (String step : FieldPath.steps(path)) {
      FieldType child = FieldPath.child(type, step);
      if (value instanceof Message message) {
        value = message.values[message.layout.indexOf(step)];
      } else {
        List<?> list = (List<?>) value;
        int index = FieldPath.index((ArrayType) type, step);
        if (index >= list.size()) {
          throw noElement(index, list).within(path);
        }
        value = list.get(index);
      }
      type = child;
    }
    return value;
  }

  /** The {@code bool} at a path, or a number that is 0 or 1. */
  public boolean getBoolean(String path) {
    return (Boolean) getAs(Primitive.BOOL, path);
  }

  /** The number at a path, which must be whole and fit an int. */
  public int getInt(String path) {
    return (Integer) getAs(Primitive.INT32, path);
  }

  /** The number at a path, which must be whole and fit a long. */
  public long getLong(String path) {
    return (Long) getAs(Primitive.INT64, path);
  }

  /** The number at a path, of any numeric type. */
  public double getDouble(String path) {
    return (Double) getAs(Primitive.FLOAT64, path);
  }

  /** The {@code string} or {@code wstring} at a path. No other type is turned into text. */
  public String getString(String path) {
    return getInstance(String.class, "a string", path);
  }

  /** The nested message at a path. */
  public Message getMessage(String path) {
    return getInstance(Message.class, "a message", path);
  }

  /** A copy of an array of {@code byte}, {@code char}, {@code int8} or {@code uint8}. */
  public byte[] getBytes(String path) {
    if (get(path) instanceof PrimitiveList list && list.type.isOctet()) {
      return list.bytes.clone();
    }
    throw wrongType("an array of bytes", path);
  }

  /** A copy of an array of any numeric type. */
  public double[] getDoubles(String path) {
    if (get(path) instanceof PrimitiveList list && list.type != Primitive.BOOL) {
      return list.stream().mapToDouble(item -> ((Number) item).doubleValue()).toArray();
    }
    throw wrongType("an array of numbers", path);
  }

  /** An array of messages, as an immutable list. */
  public List<Message> getMessages(String path) {
    return getList(path, Message.class);
  }

  /** An array of strings, as an immutable list. */
  public List<String> getStrings(String path) {
    return getList(path, String.class);
  }

  /** An array whose elements are held as {@code elementType}, such as Integer for {@code int32}. */
  @SuppressWarnings("unchecked") // The list is immutable, and its elements are checked.
  public <E> List<E> getList(String path, Class<E> elementType) {
    if (get(path) instanceof List<?> list && list.stream().allMatch(elementType::isInstance)) {
      return (List<E>) list;
    }
    throw wrongType("an array of " + elementType.getSimpleName(), path);
  }

  private Object getAs(Primitive type, String path) {
    Object value = get(path);
    try {
      return type.convert(value);
    } catch (FieldException e) {
      throw e.within(path);
    }
  }

  private <T> T getInstance(Class<T> type, String description, String path) {
    Object value = get(path);
    if (!type.isInstance(value)) {
      throw wrongType(description, path);
    }
    return type.cast(value);
  }

  private FieldException wrongType(String wanted, String path) {
    return new FieldException("is " + layout.typeOf(path) + ", not " + wanted).within(path);
  }

  /**
   * A copy with another value at a path. See {@link FieldType#convert} for what fits. An index just
   * past the end of a sequence adds an element.
   */
  public Message with(String path, Object value) {
    int direct = layout.find(path);
    if (direct >= 0) {
      Object[] copy = values.clone();
      layout.set(copy, direct, value);
      return new Message(layout, copy);
    }
    FieldType type = layout.typeOf(path);
    try {
      return (Message) replace(layout, this, FieldPath.steps(path), 0, type.convert(value));
    } catch (FieldException e) {
      throw e.within(path);
    }
  }

  private static Object replace(
      FieldType type, Object old, List<String> steps, int at, Object leaf) {
    if (at == steps.size()) {
      return leaf;
    }
    if (old instanceof Message message) {
      int index = message.layout.indexOf(steps.get(at));
      Object[] copy = message.values.clone();
      copy[index] = replace(message.layout.types[index], copy[index], steps, at + 1, leaf);
      return new Message(message.layout, copy);
    }
    ArrayType array = (ArrayType) type;
    List<Object> copy = new ArrayList<>((List<?>) old);
    int index = FieldPath.index(array, steps.get(at));
    if (index > copy.size()) {
      throw noElement(index, copy);
    }
    if (index == copy.size()) {
      copy.add(array.element().zero());
    }
    copy.set(index, replace(array.element(), copy.get(index), steps, at + 1, leaf));
    return array.convert(copy);
  }

  private static FieldException noElement(int index, List<?> list) {
    return new FieldException("no element " + index + " in an array of " + list.size());
  }

  /** The direct fields by name, in wire order, with values as {@link #get} gives them. */
  public Map<String, Object> asMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      map.put(layout.fields().get(i).name(), values[i]);
    }
    return Collections.unmodifiableMap(map);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    return other instanceof Message message
        && layout.equals(message.layout)
        && Arrays.equals(values, message.values);
  }

  @Override
  public int hashCode() {
    return 31 * layout.hashCode() + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
