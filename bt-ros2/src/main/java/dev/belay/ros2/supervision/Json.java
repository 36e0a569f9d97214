package dev.belay.ros2.supervision;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads the members of JSON that another process wrote. Each fault is an IllegalArgumentException.
 */
public record Json(JsonObject object) {
  private static final Duration LONGEST = Duration.ofDays(365);

  /** The text must be one object. */
  public static Json parse(String text) {
    try {
      return of(JsonParser.parseString(text), "the text");
    } catch (JsonParseException e) {
      throw new IllegalArgumentException("the text is not JSON", e);
    }
  }

  private static Json of(JsonElement element, String what) {
    if (!element.isJsonObject()) {
      throw misfit(what, "an object");
    }
    return new Json(element.getAsJsonObject());
  }

  private static IllegalArgumentException misfit(String what, String wanted) {
    return new IllegalArgumentException(what + " must be " + wanted);
  }

  /** For writing: each item as its text. */
  public static JsonArray array(Collection<?> items) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(item.toString()));
    return array;
  }

  /** For writing: each member as its text. */
  public static JsonObject objectOf(Map<?, ?> members) {
    JsonObject object = new JsonObject();
    members.forEach((name, value) -> object.addProperty(name.toString(), value.toString()));
    return object;
  }

  /** Whether the member is there, of whatever type. */
  public boolean has(String name) {
    return object.has(name);
  }

  private JsonElement get(String name) {
    return Objects.requireNonNullElse(object.get(name), JsonNull.INSTANCE);
  }

  /** A member that must be an object. */
  public Json member(String name) {
    return of(get(name), name);
  }

  /** A member that must be text. */
  public String text(String name) {
    return textOf(get(name), name);
  }

  private static String textOf(JsonElement element, String what) {
    if (!(element instanceof JsonPrimitive primitive) || !primitive.isString()) {
      throw misfit(what, "text");
    }
    return primitive.getAsString();
  }

  /** A member that must be a whole number, from 0. */
  public long number(String name) {
    if (!(get(name) instanceof JsonPrimitive primitive)
        || !primitive.isNumber()
        || !primitive.getAsString().matches("\\d{1,18}")) {
      throw misfit(name, "a whole number");
    }
    return primitive.getAsLong();
  }

  /** A member that must be from 1 ms to 365 days. */
  public Duration millis(String name) {
    Duration time = Duration.ofMillis(number(name));
    if (time.isZero() || time.compareTo(LONGEST) > 0) {
      throw misfit(name, "above 0 and at most 365 days");
    }
    return time;
  }

  /** True if it is absent. */
  public boolean isNotFalse(String name) {
    return !get(name).equals(new JsonPrimitive(false));
  }

  /** False if it is absent. */
  public boolean isTrue(String name) {
    return get(name).equals(new JsonPrimitive(true));
  }

  /** An array of texts; empty if it is absent. */
  public List<String> texts(String name) {
    return items(name).map(item -> textOf(item, "each item of " + name)).toList();
  }

  /** An array of objects; empty if it is absent. */
  public List<Json> members(String name) {
    return items(name).map(item -> of(item, "each item of " + name)).toList();
  }

  /** An object of texts; empty if it is absent. */
  public Map<String, String> textsByName(String name) {
    Map<String, String> texts = new LinkedHashMap<>();
    if (has(name)) {
      member(name)
          .object
          .asMap()
          .forEach((key, value) -> texts.put(key, textOf(value, "each member of " + name)));
    }
    return texts;
  }

  private Stream<JsonElement> items(String name) {
    if (!has(name)) {
      return Stream.empty();
    }
    if (!(get(name) instanceof JsonArray array)) {
      throw misfit(name, "an array");
    }
    return array.asList().stream();
  }
}
