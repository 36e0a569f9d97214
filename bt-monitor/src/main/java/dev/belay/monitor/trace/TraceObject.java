package dev.belay.monitor.trace;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.belay.ros2.text.MessageJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line of a trace, or an object in one, with its fields in the order they were added. */
public final class TraceObject {
  final JsonObject json = new JsonObject();

  TraceObject() {}

  /**
   * Adds a field, unless its value is null. The value is written uncut, so one that comes from a
   * tree or a robot goes through {@link Values#toJson} first.
   */
  public TraceObject with(String name, @Nullable Object value) {
    if (value != null) {
      json.add(name, toJson(value));
    }
    return this;
  }

  private static JsonElement toJson(Object value) {
    if (value instanceof TraceObject fields) {
      return fields.json;
    }
    if (value instanceof Map<?, ?> map) {
      TraceObject fields = new TraceObject();
      map.forEach((name, field) -> fields.with(name.toString(), field));
      return fields.json;
    }
    if (value instanceof List<?> list) {
      JsonArray array = new JsonArray();
      list.forEach(element -> array.add(toJson(element)));
      return array;
    }
    return value instanceof JsonElement element ? element : MessageJson.toJson(value);
  }
}
