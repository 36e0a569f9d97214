package dev.belay.ros2.node;

import dev.belay.core.NodeConfigException;
import dev.belay.msg.Message;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ROS type of a parameter that a tree declares. A value is of {@code element}, or a List of
 * that.
 */
enum DeclaredType {
  BOOL("bool", 1, "bool_value", Boolean.class),
  INT("int", 2, "integer_value", Long.class),
  DOUBLE("double", 3, "double_value", Double.class),
  STRING("string", 4, "string_value", String.class),
  BOOLS("bool[]", 6, "bool_array_value", Boolean.class),
  INTS("int[]", 7, "integer_array_value", Long.class),
  DOUBLES("double[]", 8, "double_array_value", Double.class),
  STRINGS("string[]", 9, "string_array_value", String.class);

  final String id;

  /** From rcl_interfaces/msg/ParameterType. */
  final int code;

  /** The field of rcl_interfaces/msg/ParameterValue that holds such a value. */
  final String field;

  final Class<?> element;

  DeclaredType(String id, int code, String field, Class<?> element) {
    this.id = id;
    this.code = code;
    this.field = field;
    this.element = element;
  }

  static DeclaredType named(String id) {
    return Stream.of(values())
        .filter(type -> type.id.equals(id))
        .findAny()
        .orElseThrow(
            () ->
                new NodeConfigException(
                    "unknown type \"" + id + "\"",
                    "write bool, int, double or string, with [] for a list"));
  }

  /** The type that a default's spelling implies. Leading zeros make it a name, such as 007. */
  static DeclaredType of(String text) {
    if (text.matches("(?i)true|false")) {
      return BOOL;
    }
    if (text.matches("-?(0|[1-9][0-9]{0,17})")) {
      return INT;
    }
    return text.matches(
            "-?(0|[1-9][0-9]*+)?(\\.[0-9]++([eE][-+]?[0-9]++)?|(?<=[0-9])[eE][-+]?[0-9]++)")
        ? DOUBLE
        : STRING;
  }

  /** The type of a value from Java, where a list is one of strings. */
  static DeclaredType holding(Object value) {
    return value instanceof List<?>
        ? STRINGS
        : Stream.of(values())
            .filter(type -> type.element.isInstance(value))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no parameter holds a " + value.getClass().getName()));
  }

  /** The value in an rcl_interfaces/msg/ParameterValue. */
  static Object valueIn(Message value) {
    return Stream.of(values())
        .filter(type -> type.code == value.getInt("type"))
        .findAny()
        .map(type -> value.get(type.field))
        .orElseThrow(
            () -> new RosArgumentException("a parameter here cannot be unset, or set to bytes"));
  }

  boolean isList() {
    return id.endsWith("[]");
  }

  /**
   * A value from outside as this type. A whole number is accepted as a double, and one value as a
   * list.
   *
   * @throws RosArgumentException if it does not fit
   */
  Object fit(String name, Object value) {
    if (!isList()) {
      return fitOne(name, value);
    }
    List<?> items = value instanceof List<?> list ? list : List.of(value);
    return items.stream().map(item -> fitOne(name, item)).toList();
  }

  private Object fitOne(String name, Object value) {
    if (element == Double.class && value instanceof Long whole) {
      return whole.doubleValue();
    }
    if (!element.isInstance(value)) {
      String given = value instanceof String ? "the text \"" + value + "\"" : value.toString();
      throw new RosArgumentException(name + " is of type " + id + ", and cannot take " + given);
    }
    return value;
  }
}
