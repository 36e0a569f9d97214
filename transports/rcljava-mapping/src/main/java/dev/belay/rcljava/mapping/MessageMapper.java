package dev.belay.rcljava.mapping;

import dev.belay.msg.ArrayType;
import dev.belay.msg.FieldException;
import dev.belay.msg.FieldType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.StringType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Converts between the messages of one layout and one generated class. Immutable.
 *
 * <p>It reads and writes the class's fields, as rcljava's native code does: they have their ROS
 * names on every revision, while the accessors differ. Making a mapper initializes no class.
 */
final class MessageMapper {
  /** What the generator puts into a message that has no fields. */
  private static final String PLACEHOLDER = "structure_needs_at_least_one_member";

  private record Member(Field field, Codec codec) {}

  private record Codec(UnaryOperator<Object> toGenerated, UnaryOperator<Object> fromGenerated) {}

  private final MessageLayout layout;

  private final Constructor<?> constructor;
  private final List<Member> members = new ArrayList<>();

  /**
   * A mapper for a class.
   *
   * @throws FieldException if the class was generated from another definition
   */
  static MessageMapper of(MessageLayout layout, Class<?> generated) {
    return new MessageMapper(layout, generated);
  }

  private MessageMapper(MessageLayout layout, Class<?> generated) {
    this.layout = layout;

    try {
      constructor = generated.getDeclaredConstructor();
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          generated.getName() + " is not a generated message class", e);
    }
    constructor.setAccessible(true);
    Map<String, Field> unmatched = new LinkedHashMap<>();
    for (Field field : generated.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        unmatched.put(field.getName(), field);
      }
    }
    for (dev.belay.msg.Field wanted : layout.fields()) {
      Field field = unmatched.remove(wanted.name());
      if (field == null) {
        throw mismatch("has no field " + wanted.name());
      }
      field.setAccessible(true);
      members.add(new Member(field, codec(wanted.name(), wanted.type(), field.getGenericType())));
    }
    unmatched.remove(PLACEHOLDER);
    if (!unmatched.isEmpty()) {
      throw mismatch("also has " + String.join(", ", unmatched.keySet()));
    }
  }

  /**
   * A new instance of the generated class, with no null in it.
   *
   * @throws FieldException if the message is of another layout
   */
  Object toGenerated(Message message) {
    if (!message.layout().equals(layout)) {
      throw new FieldException("expected a " + layout + ", not this " + message.layout());
    }
    try {
      Object generated = constructor.newInstance();
      for (Member member : members) {
        Object value = message.get(member.field().getName());
        member.field().set(generated, member.codec().toGenerated().apply(value));
      }
      return generated;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot fill " + constructor.getName(), e);
    }
  }

  /** The message that an instance holds. A null field takes its default. */
  Message fromGenerated(Object generated) {
    Map<String, Object> values = new HashMap<>();
    try {
      for (Member member : members) {
        Object value = member.field().get(generated);
        if (value != null) {
          values.put(member.field().getName(), member.codec().fromGenerated().apply(value));
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("cannot read " + constructor.getName(), e);
    }
    return layout.convert(values);
  }

  private Codec codec(String name, FieldType type, Type held) {
    if (type instanceof ArrayType array) {
      if (held instanceof Class<?> javaArray && javaArray.isArray()) {
        return arrayCodec(name, array.element(), javaArray.getComponentType());
      }
      if (held instanceof ParameterizedType list && list.getRawType().equals(List.class)) {
        return listCodec(codec(name, array.element(), list.getActualTypeArguments()[0]));
      }
    } else if (type instanceof Primitive primitive && Primitives.holds(held, primitive)) {
      return new Codec(
          value -> Primitives.toSigned(primitive, value),
          value -> Primitives.fromSigned(primitive, value));
    } else if (type instanceof StringType && held.equals(String.class)) {
      return new Codec(value -> value, value -> value);
    } else if (type instanceof MessageLayout nested
        && held instanceof Class<?> generated
        && isClassOf(nested, generated)) {
      MessageMapper mapper = new MessageMapper(nested, generated);
      return new Codec(value -> mapper.toGenerated((Message) value), mapper::fromGenerated);
    }
    throw mismatch(
        "holds " + name + " as " + held.getTypeName() + ", which does not match " + type);
  }

  private static boolean isClassOf(MessageLayout layout, Class<?> generated) {
    return layout.name().endsWith("/" + generated.getSimpleName());
  }

  private Codec arrayCodec(String name, FieldType elementType, Class<?> component) {
    Codec element = codec(name, elementType, component);
    return new Codec(
        value -> {
          List<?> items = (List<?>) value;
          Object array = Array.newInstance(component, items.size());
          for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, element.toGenerated().apply(items.get(i)));
          }
          return array;
        },
        array -> {
          if (array instanceof byte[]) {
            return array; // A message takes a byte[] whole; its field decides the signedness.
          }
          Object[] items = new Object[Array.getLength(array)];
          for (int i = 0; i < items.length; i++) {
            Object item = Array.get(array, i);
            items[i] = item == null ? elementType.zero() : element.fromGenerated().apply(item);
          }
          return items;
        });
  }

  private static Codec listCodec(Codec element) {
    return new Codec(
        value -> ((List<?>) value).stream().map(element.toGenerated()).toList(),
        value -> ((List<?>) value).stream().map(element.fromGenerated()).toList());
  }

  private FieldException mismatch(String difference) {
    return new FieldException(
        "rcljava's class for %s was generated from another definition: it %s"
            .formatted(layout, difference));
  }
}
