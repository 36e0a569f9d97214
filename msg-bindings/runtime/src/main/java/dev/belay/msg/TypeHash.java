package dev.belay.msg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.msg.definition.TypeName;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The hashes of REP 2011, version 1: SHA-256 of a type's description, as rosidl spells it. */
final class TypeHash {
  // From type_description_interfaces/msg/FieldType.
  private static final int NESTED = 1;
  private static final int STRING = 17;
  private static final int BOUNDED_STRING = 21;
  private static final int IN_ARRAY = 48;
  private static final int IN_BOUNDED_SEQUENCE = 96;
  private static final int IN_SEQUENCE = 144;

  /** What rosidl puts in an empty message. */
  private static final Field FILLER =
      new Field("structure_needs_at_least_one_member", Primitive.UINT8, 0);

  private TypeHash() {}

  static String of(MessageLayout layout) {
    SortedMap<String, MessageLayout> nested = new TreeMap<>();
    collectNested(layout, nested);
    StringJoiner referenced = new StringJoiner(", ", "[", "]");
    nested.values().forEach(inner -> referenced.add(describe(inner)));
    String json = "{\"type_description\": %s, \"referenced_type_descriptions\": %s}";
    return "RIHS01_" + sha256(json.formatted(describe(layout), referenced));
  }

  private static void collectNested(MessageLayout layout, Map<String, MessageLayout> found) {
    for (FieldType type : layout.types) {
      if (elementOf(type) instanceof MessageLayout inner
          && found.putIfAbsent(inner.name(), inner) == null) {
        collectNested(inner, found);
      }
    }
  }

  private static FieldType elementOf(FieldType type) {
    return type instanceof ArrayType array ? array.element() : type;
  }

  /** Names hold only letters, digits, underscores and slashes, so nothing needs an escape. */
  private static String describe(MessageLayout layout) {
    StringJoiner fields = new StringJoiner(", ", "[", "]");
    for (Field field : layout.fields().isEmpty() ? List.of(FILLER) : layout.fields()) {
      fields.add(
          "{\"name\": \"" + field.name() + "\", \"type\": " + describeType(field.type()) + "}");
    }
    return "{\"type_name\": \"" + layout.name() + "\", \"fields\": " + fields + "}";
  }

  private static String describeType(FieldType type) {
    FieldType element = elementOf(type);
    int id = idOf(element);
    int capacity = 0;
    if (type instanceof ArrayType array) {
      capacity = bound(array.maxLength());
      id += array.fixed() ? IN_ARRAY : capacity > 0 ? IN_BOUNDED_SEQUENCE : IN_SEQUENCE;
    }
    int stringCapacity = element instanceof StringType text ? bound(text.maxLength()) : 0;
    String nested = element instanceof MessageLayout inner ? inner.name() : "";
    return "{\"type_id\": %s, \"capacity\": %s, \"string_capacity\": %s, \"nested_type_name\": \"%s\"}"
        .formatted(id, capacity, stringCapacity, nested);
  }

  private static int bound(int maxLength) {
    return maxLength == Integer.MAX_VALUE ? 0 : maxLength;
  }

  private static int idOf(FieldType element) {
    if (element instanceof StringType text) {
      return (bound(text.maxLength()) > 0 ? BOUNDED_STRING : STRING) + (text.wide() ? 1 : 0);
    }
    if (!(element instanceof Primitive primitive)) {
      return NESTED;
    }
    return switch (primitive) {
      case INT8 -> 2;
      case UINT8, CHAR -> 3;
      case INT16 -> 4;
      case UINT16 -> 5;
      case INT32 -> 6;
      case UINT32 -> 7;
      case INT64 -> 8;
      case UINT64 -> 9;
      case FLOAT32 -> 10;
      case FLOAT64 -> 11;
      case BOOL -> 15;
      case BYTE -> 16;
    };
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /**
   * The message that rosidl hashes for a type of any kind. A service or an action counts as one
   * whose fields are its parts.
   */
  static MessageLayout described(TypeName name, Interfaces interfaces) {
    String full = name.toString();
    if (name.kind().equals("msg")) {
      return interfaces.message(full);
    }
    if (full.endsWith("_Event")) {
      return event(interfaces.service(full.replaceFirst("_Event$", "")), interfaces);
    }
    boolean whole = name.equals(name.owner());
    if (whole && name.kind().equals("action")) {
      return action(interfaces.action(full), interfaces);
    }
    return whole || full.endsWith("_SendGoal") || full.endsWith("_GetResult")
        ? service(interfaces.service(full), interfaces)
        : interfaces.message(full);
  }

  private static MessageLayout action(ActionLayout action, Interfaces interfaces) {
    return MessageLayout.of(
        action.name(),
        Field.of("goal", action.goal()),
        Field.of("result", action.result()),
        Field.of("feedback", action.feedback()),
        Field.of("send_goal_service", service(action.sendGoal(), interfaces)),
        Field.of("get_result_service", service(action.getResult(), interfaces)),
        Field.of("feedback_message", action.feedbackMessage()));
  }

  private static MessageLayout service(ServiceLayout service, Interfaces interfaces) {
    return MessageLayout.of(
        service.name(),
        Field.of("request_message", service.request()),
        Field.of("response_message", service.response()),
        Field.of("event_message", event(service, interfaces)));
  }

  private static MessageLayout event(ServiceLayout service, Interfaces interfaces) {
    return MessageLayout.of(
        service.name() + "_Event",
        Field.of("info", interfaces.message("service_msgs/msg/ServiceEventInfo")),
        Field.of("request", new ArrayType(service.request(), false, 1)),
        Field.of("response", new ArrayType(service.response(), false, 1)));
  }
}
