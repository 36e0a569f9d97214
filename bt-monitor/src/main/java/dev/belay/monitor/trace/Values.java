package dev.belay.monitor.trace;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.belay.ros2.text.MessageJson;
import org.jspecify.annotations.Nullable;

/** Values from trees and robots as JSON. */
public final class Values {
  private static final int MOST_ELEMENTS = 16;
  private static final int MOST_CHARACTERS = 16_384;

  private Values() {}

  /** A value for display, of bounded size. It does not fail, whatever the value's own code does. */
  public static JsonElement toJson(@Nullable Object value) {
    try {
      JsonElement json = MessageJson.toJson(value, MOST_ELEMENTS);
      String text = json.isJsonPrimitive() ? json.getAsString() : json.toString();
      return text.length() <= MOST_CHARACTERS
          ? json
          : new JsonPrimitive(text.substring(0, MOST_CHARACTERS) + "...");
    } catch (RuntimeException | StackOverflowError e) {
      return new JsonPrimitive("(cannot be shown: " + e.getClass().getSimpleName() + ")");
    }
  }
}
