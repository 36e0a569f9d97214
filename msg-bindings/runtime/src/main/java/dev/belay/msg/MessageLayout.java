package dev.belay.msg;

import dev.belay.msg.text.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of one message type, in wire order. Layouts are equal if their definitions are. */
public final class MessageLayout implements FieldType {
  /** The most bytes that a message may take with all its sequences empty. */
  static final int MAX_FIXED_SIZE = 16 << 20;

  /** The most messages that may lie inside one another. */
  static final int MAX_DEPTH = 100;

  private final String name;
  private final List<Field> fields;
  private final List<Constant> constants;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Message defaults;
  private final int hash;

  /** Avoids comparing a layout again each time that another one mentions it. */
  private volatile @Nullable MessageLayout lastEqual;

  private volatile @Nullable String typeHash;

  final FieldType[] types;
  final int depth;

  /** No encoding of this layout is shorter. */
  final int minSize;

  MessageLayout(String name, List<Field> fields, List<Constant> constants) {
    this.name = name;
    this.fields = List.copyOf(fields);
    this.constants = List.copyOf(constants);
    this.types = new FieldType[fields.size()];
    Object[] values = new Object[types.length];
    long size = 0;
    int deepest = 0;
    for (int i = 0; i < types.length; i++) {
      Field field = fields.get(i);
      types[i] = field.type();
      values[i] = field.defaultValue();
      indexes.put(field.name(), i);
      size += minSize(types[i]);
      FieldType inner = types[i] instanceof ArrayType array ? array.element() : types[i];
      deepest = Math.max(deepest, inner instanceof MessageLayout nested ? nested.depth : 0);
    }
    this.minSize = (int) Math.max(1, Math.min(size, Integer.MAX_VALUE));
    this.depth = deepest + 1;
    this.hash = Objects.hash(name, indexes, minSize);
    this.defaults = new Message(this, values);
  }

  static MessageLayout of(String name, Field... fields) {
    return new MessageLayout(name, List.of(fields), List.of());
  }

  static long minSize(FieldType type) {
    if (type instanceof Primitive primitive) {
      return primitive.size();
    }
    if (type instanceof MessageLayout layout) {
      return layout.minSize;
    }
    if (type instanceof ArrayType array && array.fixed()) {
      return array.maxLength() * minSize(array.element());
    }
    return Integer.BYTES;
  }

  /** The full name, such as {@code std_msgs/msg/Header} or {@code nav2_msgs/action/Spin_Goal}. */
  public String name() {
    return name;
  }

  public List<Field> fields() {
    return fields;
  }

  public List<Constant> constants() {
    return constants;
  }

  /** The value of the constant with this name. */
  public Optional<Object> constant(String name) {
    return constants.stream()
        .filter(constant -> constant.name().equals(name))
        .map(Constant::value)
        .findFirst();
  }

  /**
   * The hash of REP 2011, such as {@code RIHS01_6398…}. It covers the names and types of all
   * fields, and neither constants nor defaults.
   */
  public String typeHash() {
    String known = typeHash;
    if (known == null) {
      known = TypeHash.of(this);
      typeHash = known;
    }
    return known;
  }

  /** The message whose fields all have their defaults. */
  public Message defaults() {
    return defaults;
  }

  /** Whether {@link #typeOf} knows this path. */
  public boolean has(String path) {
    if (path.indexOf('.') < 0 && path.indexOf('[') < 0) {
      return indexes.containsKey(path);
    }
    try {
      typeOf(path);
      return true;
    } catch (FieldException e) {
      return false;
    }
  }

  /**
   * The type at a path such as {@code pose.position.x}, {@code poses[0].header} or {@code
   * poses.0.header}.
   *
   * @throws FieldException with a suggestion, if there is no such field
   */
  public FieldType typeOf(String path) {
    FieldType type = this;
    for (String step : FieldPath.steps(path)) {
      type = FieldPath.child(type, step);
    }
    return type;
  }

  /** The position of a direct field, or -1. */
  int find(String field) {
    return indexes.getOrDefault(field, -1);
  }

  int indexOf(String field) {
    int index = find(field);
    if (index >= 0) {
      return index;
    }
    List<String> names = fields.stream().map(Field::name).toList();
    String hint = Wording.suggestion(field, names);
    if (hint.isEmpty() && !names.isEmpty()) {
      hint = "; its fields are " + Wording.shorten(String.join(", ", names));
    }
    throw new FieldException(name + " has no field " + Wording.quote(field) + hint);
  }

  @Override
  public Message zero() {
    return defaults;
  }

  @Override
  public Message convert(Object value) {
    if (value instanceof Message message && message.layout().name.equals(name)) {
      return equals(message.layout()) ? message : fromOtherLayout(message);
    }
    if (value instanceof TypedMessage typed && typed.type().name().equals(name)) {
      return fromTyped(typed.type(), typed);
    }
    if (!(value instanceof Map<?, ?> map)) {
      throw FieldValues.mismatch(this, value);
    }
    Object[] values = defaults.values.clone();
    map.forEach((key, item) -> set(values, indexOf(String.valueOf(key)), item));
    return new Message(this, values);
  }

  private <T> Message fromTyped(MessageType<T> type, Object value) {
    return type.toMessage(type.javaType().cast(value), this);
  }

  private Message fromOtherLayout(Message message) {
    Object[] values = defaults.values.clone();
    List<Field> given = message.layout().fields;
    for (int i = 0; i < given.size(); i++) {
      Field field = given.get(i);
      if (find(field.name()) >= 0 || !message.values[i].equals(field.defaultValue())) {
        set(values, indexOf(field.name()), message.values[i]);
      }
    }
    return new Message(this, values);
  }

  /** Converts {@code value} for the field at {@code index}, and stores it in {@code values}. */
  void set(Object[] values, int index, Object value) {
    try {
      values[index] = types[index].convert(value);
    } catch (FieldException e) {
      throw e.within(fields.get(index).name());
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Identity is only a short cut.
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof MessageLayout layout) || hash != layout.hash) {
      return false;
    }
    if (layout == lastEqual) {
      return true;
    }
    boolean equal =
        name.equals(layout.name)
            && fields.equals(layout.fields)
            && constants.equals(layout.constants);
    if (equal) {
      lastEqual = layout;
    }
    return equal;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return name;
  }
}
