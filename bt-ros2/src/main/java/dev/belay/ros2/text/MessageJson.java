package dev.belay.ros2.text;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.belay.core.value.Data;
import dev.belay.msg.Message;
import dev.belay.msg.RecordType;
import dev.belay.msg.TypedMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes messages and generated records as JSON, with the ROS names of their fields. */
public final class MessageJson {
  private MessageJson() {}

  /**
   * A value as JSON that {@link MessageText} reads back after {@code json:}. NaN and the infinities
   * become strings.
   *
   * @param value a message, a generated record, or anything that they hold; any other object is
   *     written as its {@code toString()}
   */
  public static JsonElement toJson(@Nullable Object value) {
    return toJson(value, Integer.MAX_VALUE);
  }

  /**
   * As {@link #toJson(Object)}, for display: a list longer than {@code maxElements} is cut there,
   * and ends in a string such as {@code "... 90 more"}.
   */
  public static JsonElement toJson(@Nullable Object value, int maxElements) {
    if (value == null) {
      return JsonNull.INSTANCE;
    }
    Optional<Map<String, Object>> fields = fieldsOf(value);
    if (fields.isPresent()) {
      JsonObject object = new JsonObject();
      fields.get().forEach((name, field) -> object.add(name, toJson(field, maxElements)));
      return object;
    }
    if (value instanceof Data && value instanceof Map<?, ?> map) {
      JsonObject object = new JsonObject();
      map.forEach((name, field) -> object.add(String.valueOf(name), toJson(field, maxElements)));
      return object;
    }
    if (value instanceof List<?> list) {
      JsonArray array = new JsonArray();
      list.stream().limit(maxElements).forEach(item -> array.add(toJson(item, maxElements)));
      if (list.size() > maxElements) {
        array.add("... " + (list.size() - maxElements) + " more");
      }
      return array;
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new JsonPrimitive(number);
    }
    return value instanceof Boolean flag
        ? new JsonPrimitive(flag)
        : new JsonPrimitive(value.toString());
  }

  /** The direct fields of a message or a generated record; empty for anything else. */
  static Optional<Map<String, Object>> fieldsOf(Object value) {
    if (value instanceof TypedMessage typed && typed.type() instanceof RecordType<?> type) {
      return Optional.of(type.asMap(value));
    }
    return value instanceof Message message ? Optional.of(message.asMap()) : Optional.empty();
  }
}
