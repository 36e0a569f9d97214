package dev.belay.ros2.text;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.belay.core.value.Data;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON of any shape, as leniently as {@link JsonInput} reads a message's. */
public final class JsonData {
  private static final Pattern PREFIX = Pattern.compile("^\\uFEFF?(\\s*+json:)?");
  private static final Pattern PLACE = Pattern.compile(" at line \\d++ column \\d++");

  /** Texts and comments, to pass over; and in the group, a comma with no value beside it. */
  private static final Pattern SPARE_COMMA =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|(?://|#).*+|/\\*(?:[^*]++|\\*(?!/))*+"
              + "|(\\[\\s*+,|,\\s*+[,\\]}])");

  private JsonData() {}

  /**
   * Reads an object or an array.
   *
   * @throws IllegalArgumentException with the cause and its line
   */
  public static Data parse(String text) {
    DataBuilder.checkSize(text.length());
    if (text.stripLeading().startsWith("```")) {
      throw new IllegalArgumentException("JSON: remove the lines with ``` around it");
    }
    refuseSpareComma(text);
    var reader = new JsonReader(new StringReader(PREFIX.matcher(text).replaceFirst("")));
    reader.setStrictness(Strictness.LENIENT);
    try {
      return read(reader);
    } catch (EOFException e) {
      throw refusal(text.isBlank() ? "there is no value" : "it ends too soon", reader, e);
    } catch (IOException | IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      throw refusal(e instanceof IOException ? PLACE.split(message, 2)[0] : message, reader, e);
    }
  }

  /** A lenient Gson would add a null to the list. */
  private static void refuseSpareComma(String text) {
    for (Matcher found = SPARE_COMMA.matcher(text); found.find(); ) {
      if (found.group(1) != null) {
        long line = 1 + text.chars().limit(found.start()).filter(c -> c == '\n').count();
        throw new IllegalArgumentException(
            "JSON at line " + line + ": a comma has no value beside it");
      }
    }
  }

  private static Data read(JsonReader reader) throws IOException {
    var data = new DataBuilder();
    int depth = 0;
    do {
      JsonToken token = reader.peek();
      switch (token) {
        case BEGIN_OBJECT -> {
          reader.beginObject();
          data.begin(true);
          depth++;
        }
        case BEGIN_ARRAY -> {
          reader.beginArray();
          data.begin(false);
          depth++;
        }
        case END_OBJECT -> {
          reader.endObject();
          data.end();
          depth--;
        }
        case END_ARRAY -> {
          reader.endArray();
          data.end();
          depth--;
        }
        case NAME -> data.key(reader.nextName());
        case NULL -> {
          reader.nextNull();
          data.scalar(null, true);
        }
        default -> data.scalar(JsonInput.scalar(reader), token != JsonToken.STRING);
      }
    } while (depth > 0);
    Data result = data.result();
    if (reader.peek() != JsonToken.END_DOCUMENT) {
      throw new IllegalArgumentException("more text follows the value");
    }
    return result;
  }

  private static IllegalArgumentException refusal(
      String problem, JsonReader reader, Exception cause) {
    // Gson tells its position in no other way.
    Matcher place = PLACE.matcher(reader.toString());
    return new IllegalArgumentException(
        "JSON" + (place.find() ? place.group() : "") + ": " + problem, cause);
  }
}
