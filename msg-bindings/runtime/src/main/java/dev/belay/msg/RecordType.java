package dev.belay.msg;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The type of a generated record, which is a view of a message by field name.
 *
 * <p>A {@code uint64} is a {@code long} with the same bits.
 */
public final class RecordType<T extends Record> implements MessageType<T> {
  /**
   * One component.
   *
   * @param element the component's class, or for a list that of its elements
   * @param nested the type of {@code element}, if that is a record
   */
  private record Component(
      String field,
      Method accessor,
      boolean list,
      Class<?> element,
      @Nullable MessageType<?> nested,
      Object defaultValue) {}

  private final String name;
  private final Class<T> javaType;
  private final T defaults;
  private final Constructor<T> constructor;
  private final List<Component> components = new ArrayList<>();

  /**
   * For generated code.
   *
   * @param defaults the record whose components all have their defaults
   * @param fields the ROS name of each component, in order; a field whose type differs between
   *     distributions has a component for each
   */
  public RecordType(String name, Class<T> javaType, T defaults, String... fields) {
    this.name = name;
    this.javaType = javaType;
    this.defaults = defaults;
    RecordComponent[] parts = javaType.getRecordComponents();
    Class<?>[] parameters = new Class<?>[parts.length];
    for (int i = 0; i < parts.length; i++) {
      parameters[i] = parts[i].getType();
      boolean list = parameters[i] == List.class;
      Method accessor = parts[i].getAccessor();
      Object initial = call(accessor, defaults);
      Class<?> element =
          list
              ? (Class<?>)
                  ((ParameterizedType) parts[i].getGenericType()).getActualTypeArguments()[0]
              : initial.getClass();
      components.add(
          new Component(fields[i], accessor, list, element, find(element).orElse(null), initial));
    }
    try {
      constructor = javaType.getConstructor(parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(javaType + " is not public", e);
    }
  }

  @SuppressWarnings("unchecked") // The type's own class is compared with the one asked for.
  static <T> Optional<MessageType<T>> find(Class<T> javaType) {
    if (!javaType.isRecord() || !TypedMessage.class.isAssignableFrom(javaType)) {
      return Optional.empty();
    }
    try {
      return javaType.getField("TYPE").get(null) instanceof MessageType<?> type
              && type.javaType() == javaType
          ? Optional.of((MessageType<T>) type)
          : Optional.empty();
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  /** For generated code: an immutable copy of a list, which keeps primitives unboxed. */
  public static <E> List<E> copyOf(List<E> list) {
    return (Object) list instanceof PrimitiveList ? list : List.copyOf(list);
  }

  /** For generated code: an immutable list of the elements of a Java array of primitives. */
  @SuppressWarnings("unchecked") // The generator pairs E with the primitive's Java type.
  public static <E> List<E> listOf(Primitive element, Object array) {
    return (List<E>) new ArrayType(element, false, Integer.MAX_VALUE).convert(array);
  }

  /** For generated code: a list of 8-bit integers as bytes. */
  public static byte[] toBytes(Primitive element, List<Integer> list) {
    return PrimitiveList.copyOf(element, list).bytes.clone();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Class<T> javaType() {
    return javaType;
  }

  /** The record whose components all have their defaults. */
  public T defaults() {
    return defaults;
  }

  /** A record's components by their ROS names, in order. */
  public Map<String, Object> asMap(Object value) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (Component component : components) {
      map.put(component.field, Objects.requireNonNull(get(value, component.field)));
    }
    return Collections.unmodifiableMap(map);
  }

  /** One entry of {@link #asMap}, or null if the record has no such field. */
  public @Nullable Object get(Object value, String field) {
    Object found = null;
    for (Component component : components) {
      if (component.field.equals(field)) {
        Object item = call(component.accessor, value);
        found = found == null || !item.equals(component.defaultValue) ? item : found;
      }
    }
    return found;
  }

  @Override
  public T fromMessage(Message message) {
    MessageLayout layout = message.layout();
    if (!layout.name().equals(name)) {
      throw FieldValues.mismatch(name, message);
    }
    Object[] arguments = new Object[components.size()];
    for (int i = 0; i < arguments.length; i++) {
      Component component = components.get(i);
      int index = layout.find(component.field);
      try {
        arguments[i] =
            index < 0 || isForAnotherDistro(component, layout.types[index])
                ? component.defaultValue
                : view(component, layout.types[index], message.values[index]);
      } catch (FieldException e) {
        throw e.within(component.field);
      }
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot construct " + javaType, e);
    }
  }

  private boolean isForAnotherDistro(Component component, FieldType type) {
    return !hasSameShape(component, type)
        && components.stream()
            .anyMatch(c -> c.field.equals(component.field) && hasSameShape(c, type));
  }

  private static Object view(Component component, FieldType type, Object value) {
    if (!component.list) {
      return viewElement(component, type, value);
    }
    if (!(type instanceof ArrayType array)) {
      throw FieldValues.mismatch("a list", value);
    }
    if (value instanceof PrimitiveList packed && packed.type.javaType() == component.element) {
      return packed.type == Primitive.UINT64
          ? new PrimitiveList(Primitive.INT64, packed.bytes)
          : packed;
    }
    return ((List<?>) value)
        .stream().map(item -> viewElement(component, array.element(), item)).toList();
  }

  private static Object viewElement(Component component, FieldType type, Object value) {
    if (component.nested != null && value instanceof Message message) {
      return component.nested.fromMessage(message);
    }
    if (component.element.isInstance(value)) {
      return value;
    }
    if (type == Primitive.UINT64 && component.element == Long.class) {
      return ((Number) value).longValue();
    }
    for (Primitive wide :
        List.of(Primitive.INT32, Primitive.INT64, Primitive.FLOAT32, Primitive.FLOAT64)) {
      if (wide.javaType() == component.element) {
        return wide.convert(value);
      }
    }
    throw FieldValues.mismatch(component.element.getSimpleName(), value);
  }

  @Override
  public Message toMessage(T value, MessageLayout layout) {
    if (!layout.name().equals(name)) {
      throw FieldValues.mismatch(layout, value);
    }
    Object[] values = layout.defaults().values.clone();
    for (Component component : components) {
      Object item = call(component.accessor, value);
      int index = layout.find(component.field);
      if (index >= 0 && hasSameShape(component, layout.types[index])) {
        layout.set(values, index, withUnsignedBits(layout.types[index], item));
      } else if (!item.equals(component.defaultValue)) {
        String found = index < 0 ? "lacks it" : "has it as " + layout.types[index];
        throw new FieldException("is set, but the definition of " + name + " in use " + found)
            .within(component.field);
      }
    }
    return new Message(layout, values);
  }

  private static boolean hasSameShape(Component component, FieldType type) {
    FieldType element = type instanceof ArrayType array ? array.element() : type;
    if (component.list != (type instanceof ArrayType)) {
      return false;
    }
    if (element instanceof MessageLayout layout) {
      return component.nested != null && component.nested.name().equals(layout.name());
    }
    return component.nested == null
        && (element instanceof StringType) == (component.element == String.class);
  }

  private static Object withUnsignedBits(FieldType type, Object item) {
    if (type == Primitive.UINT64 && item instanceof Long bits) {
      return Primitive.unsigned(bits);
    }
    if (type instanceof ArrayType array && array.element() == Primitive.UINT64) {
      byte[] bits = PrimitiveList.copyOf(Primitive.INT64, (List<?>) item).bytes;
      return new PrimitiveList(Primitive.UINT64, bits);
    }
    return item;
  }

  private static Object call(Method accessor, Object owner) {
    try {
      return accessor.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read " + accessor, e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
