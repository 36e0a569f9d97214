package dev.belay.mission;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.belay.core.value.Data;
import dev.belay.msg.Cdr;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.TypedMessage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Blackboard values as JSON that keeps their types. Strings and booleans are plain JSON values. All
 * others have a tag that names the type.
 */
final class SavedValues {
  private static final int DEEPEST = 80;

  private final Interfaces interfaces;

  SavedValues(Interfaces interfaces) {
    this.interfaces = interfaces;
  }

  /**
   * Throws an {@link IllegalArgumentException} that names the type of a value that cannot be saved.
   */
  JsonElement write(@Nullable Object value) {
    return write(value, 0);
  }

  private JsonElement write(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("a value that is nested more than " + DEEPEST + " deep");
    }
    if (value == null) {
      return JsonNull.INSTANCE;
    }
    if (value instanceof String text) {
      return new JsonPrimitive(text);
    }
    if (value instanceof Boolean flag) {
      return new JsonPrimitive(flag);
    }
    if (value instanceof Data.Bare literal) {
      return tagged("Literal", new JsonPrimitive(literal.text()));
    }
    if (value instanceof TypedMessage typed) {
      return write(interfaces.message(typed.type().name()).convert(value), depth);
    }
    if (value instanceof Message message) {
      JsonArray parts = new JsonArray();
      parts.add(message.layout().name());
      parts.add(message.layout().typeHash());
      parts.add(Base64.getEncoder().encodeToString(Cdr.encode(message)));
      return tagged("Message", parts);
    }
    if (value instanceof List || value instanceof Queue) {
      JsonArray items = new JsonArray();
      for (Object item : (Collection<?>) value) {
        items.add(write(asWritten(value, items.size(), item), depth + 1));
      }
      return tagged(
          value instanceof Data ? "DataList" : value instanceof Queue ? "Queue" : "List", items);
    }
    if (value instanceof Map<?, ?> map
        && map.keySet().stream().allMatch(String.class::isInstance)) {
      JsonObject fields = new JsonObject();
      map.forEach(
          (key, item) -> fields.add((String) key, write(asWritten(map, key, item), depth + 1)));
      return tagged(value instanceof Data ? "DataMap" : "Map", fields);
    }
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof Float
        || value instanceof Short
        || value instanceof Byte
        || value instanceof BigInteger
        || value instanceof BigDecimal
        || value instanceof Duration) {
      return tagged(value.getClass().getSimpleName(), new JsonPrimitive(value.toString()));
    }
    throw new IllegalArgumentException("a " + value.getClass().getName());
  }

  private static @Nullable Object asWritten(Object container, Object place, @Nullable Object item) {
    return container instanceof Data data && item instanceof String text && data.isBare(place)
        ? new Data.Bare(text)
        : item;
  }

  private static JsonObject tagged(String tag, JsonElement content) {
    JsonObject object = new JsonObject();
    object.add(tag, content);
    return object;
  }

  /** Throws an {@link IllegalArgumentException} for a message whose layout has changed. */
  @Nullable Object read(JsonElement json) {
    if (json.isJsonNull()) {
      return null;
    }
    if (json instanceof JsonPrimitive plain) {
      return plain.isBoolean() ? (Object) plain.getAsBoolean() : plain.getAsString();
    }
    Map.Entry<String, JsonElement> only = json.getAsJsonObject().entrySet().iterator().next();
    JsonElement content = only.getValue();
    return switch (only.getKey()) {
      case "Literal" -> new Data.Bare(content.getAsString());
      case "Integer" -> Integer.valueOf(content.getAsString());
      case "Long" -> Long.valueOf(content.getAsString());
      case "Double" -> Double.valueOf(content.getAsString());
      case "Float" -> Float.valueOf(content.getAsString());
      case "Short" -> Short.valueOf(content.getAsString());
      case "Byte" -> Byte.valueOf(content.getAsString());
      case "BigInteger" -> new BigInteger(content.getAsString());
      case "BigDecimal" -> new BigDecimal(content.getAsString());
      case "Duration" -> Duration.parse(content.getAsString());
      case "Message" -> message(content.getAsJsonArray());
      case "List" -> Collections.unmodifiableList(items(content));
      case "Queue" -> new ConcurrentLinkedQueue<>(items(content));
      case "DataList" -> Data.list(items(content));
      case "Map" -> Collections.unmodifiableMap(fields(content));
      case "DataMap" -> Data.map(fields(content));
      default -> throw new IllegalArgumentException("a value has the unknown tag " + only.getKey());
    };
  }

  private Message message(JsonArray parts) {
    MessageLayout layout = interfaces.message(parts.get(0).getAsString());
    if (!layout.typeHash().equals(parts.get(1).getAsString())) {
      throw new IllegalArgumentException(
          "it holds a "
              + layout.name()
              + " of another layout; give the distribution that it was saved with");
    }
    return Cdr.decode(layout, Base64.getDecoder().decode(parts.get(2).getAsString()));
  }

  private List<@Nullable Object> items(JsonElement array) {
    List<@Nullable Object> items = new ArrayList<>();
    array.getAsJsonArray().forEach(item -> items.add(read(item)));
    return items;
  }

  private Map<String, @Nullable Object> fields(JsonElement object) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    object.getAsJsonObject().asMap().forEach((key, item) -> fields.put(key, read(item)));
    return fields;
  }
}
