package dev.belay.transport.rcl;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Cdr;
import dev.belay.msg.Field;
import dev.belay.msg.FieldType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The installed C type support of a message, which has the same fields as a layout.
 *
 * @param type what rcl takes
 * @param introspection what describes the fields
 */
record TypeSupport(MessageLayout layout, long type, long introspection) {
  /** rosidl's types, from the number 1 on. In a .msg file, {@code char} is a {@code uint8}. */
  private static final List<String> ROSIDL_TYPES =
      List.of(
          "float32",
          "float64",
          "long double",
          "uint8",
          "wchar",
          "bool",
          "byte",
          "uint8",
          "int8",
          "uint16",
          "int16",
          "uint32",
          "int32",
          "uint64",
          "int64",
          "string",
          "wstring",
          "message");

  /** What the generator puts into a message that has no fields. */
  private static final String PLACEHOLDER = "structure_needs_at_least_one_member";

  /**
   * An installed field.
   *
   * @param spelling as in a definition, with {@code message} for the name of a nested type
   * @param nested that type's introspection
   */
  record Member(String spelling, long nested) {
    /** The columns are name, type, string bound, is array, size, is bounded and nested. */
    static Member of(List<String> row) {
      int number = Integer.parseInt(row.get(1));
      String type = number <= ROSIDL_TYPES.size() ? ROSIDL_TYPES.get(number - 1) : "type " + number;
      String bound = row.get(2).equals("0") ? "" : "<=" + row.get(2);
      String size =
          (row.get(5).equals("1") ? "<=" : "") + (row.get(4).equals("0") ? "" : row.get(4));
      String array = row.get(3).equals("1") ? "[" + size + "]" : "";
      return new Member(type + bound + array + " " + row.get(0), Long.parseLong(row.get(6)));
    }
  }

  /**
   * Loads a message's type support.
   *
   * @throws TransportException if it is not installed, or has other fields
   */
  static TypeSupport of(MessageLayout layout) {
    long introspection = load("introspection_c", "message", layout.name());
    requireSameFields(
        layout,
        introspection,
        handle -> Bridge.rows(Bridge.members(handle), 7).stream().map(Member::of).toList());
    return new TypeSupport(layout, load("c", "message", layout.name()), introspection);
  }

  static long ofService(ServiceLayout layout) {
    return load("c", "service", layout.name());
  }

  private static long load(String flavour, String kind, String type) {
    String pkg = type.substring(0, type.indexOf('/'));
    String support = "rosidl_typesupport_" + flavour;
    try {
      return Bridge.typeSupport(
          Bridge.utf8("lib%s__%s.so".formatted(pkg, support)),
          Bridge.utf8(
              "%s__get_%s_type_support_handle__%s"
                  .formatted(support, kind, type.replace("/", "__"))));
    } catch (TransportException e) {
      String distro = System.getenv().getOrDefault("ROS_DISTRO", "DISTRO");
      throw new TransportException(
          "the sourced installation has no type support for %s: install ros-%s-%s, or build %s and source its workspace. The transport fastdds needs none"
              .formatted(type, distro, pkg.replace('_', '-'), pkg),
          e);
    }
  }

  /**
   * If the fields differed, the middleware would announce the installed type, and Belay would send
   * another.
   */
  static void requireSameFields(
      MessageLayout layout, long introspection, LongFunction<List<Member>> members) {
    List<Member> installed =
        members.apply(introspection).stream()
            .filter(member -> !member.spelling().endsWith(" " + PLACEHOLDER))
            .toList();
    List<Field> fields = layout.fields();
    for (int i = 0; i < Math.max(fields.size(), installed.size()); i++) {
      String ours = i < fields.size() ? spell(fields.get(i)) : "nothing";
      String theirs = i < installed.size() ? installed.get(i).spelling() : "nothing";
      if (!ours.equals(theirs)) {
        throw new TransportException(
            "the installed %s has \"%s\" where Belay's layout has \"%s\": leave out --distro and --interfaces, or source the installation that they describe"
                .formatted(layout.name(), theirs, ours));
      }
      if (elementOf(fields.get(i)) instanceof MessageLayout nested) {
        requireSameFields(nested, installed.get(i).nested(), members);
      }
    }
  }

  private static FieldType elementOf(Field field) {
    return field.type() instanceof ArrayType array ? array.element() : field.type();
  }

  private static String spell(Field field) {
    FieldType element = elementOf(field);
    String type =
        element instanceof MessageLayout
            ? "message"
            : element.equals(Primitive.CHAR) ? "uint8" : element.toString();
    return type
        + field.type().toString().substring(element.toString().length())
        + " "
        + field.name();
  }

  void send(long entity, Message message, long[] header) {
    if (!message.layout().equals(layout)) {
      throw new TransportException("expected a " + layout + ", not this " + message.layout());
    }
    Bridge.send(entity, type, introspection, Cdr.encode(message), header);
  }

  byte @Nullable [] take(long entity, long[] header) {
    return Bridge.take(entity, type, introspection, header);
  }
}
