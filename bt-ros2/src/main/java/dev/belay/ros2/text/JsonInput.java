package dev.belay.ros2.text;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.msg.ArrayType;
import dev.belay.msg.FieldException;
import dev.belay.msg.FieldType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.StringType;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads JSON as a ROS type directs, so that it is never nested deeper than the type. */
final class JsonInput {
  /** BehaviorTree.CPP writes the C++ type under this key. */
  private static final String TYPE_KEY = "__type";

  private final JsonReader reader;

  private JsonInput(String json) {
    reader = new JsonReader(new StringReader(json));
    // With single quotes and bare keys, an XML attribute needs no &quot;.
    reader.setStrictness(Strictness.LENIENT);
  }

  static Object read(FieldType type, String json) {
    JsonInput input = new JsonInput(json);
    try {
      Object value = input.value(type);
      if (input.reader.peek() != JsonToken.END_DOCUMENT) {
        throw new FieldException("more text follows the JSON value");
      }
      return value;
    } catch (IOException e) {
      throw new FieldException(
          "malformed JSON: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private Object value(FieldType type) throws IOException {
    JsonToken token = reader.peek();
    if (token == JsonToken.BEGIN_OBJECT && type instanceof MessageLayout layout) {
      return message(layout);
    }
    if (token == JsonToken.BEGIN_ARRAY && type instanceof ArrayType array) {
      return items(array);
    }
    if (token == JsonToken.BEGIN_ARRAY
        && type instanceof MessageLayout layout
        && GoalLists.appliesTo(layout)) {
      return GoalLists.of(layout, value(layout.typeOf("goals")));
    }
    if (token == JsonToken.BEGIN_OBJECT && GoalLists.isList(type)) {
      return type.convert(GoalLists.posesOf(goals((ArrayType) type)));
    }
    if (token == JsonToken.BOOLEAN) {
      return type instanceof StringType
          ? type.convert(scalar(reader))
          : type.convert(reader.nextBoolean());
    }
    if (token == JsonToken.STRING && type instanceof MessageLayout layout) {
      return MessageText.plain(layout, reader.nextString());
    }
    if (token == JsonToken.STRING || token == JsonToken.NUMBER) {
      String text = reader.nextString();
      return type instanceof Primitive primitive ? primitive.parse(text) : type.convert(text);
    }
    String found = token.name().replace("BEGIN_", "").toLowerCase(Locale.ROOT);
    throw new FieldException("expected " + type + ", not a JSON " + found);
  }

  /** The text of the string, number or truth value that comes next. */
  static String scalar(JsonReader reader) throws IOException {
    return reader.peek() == JsonToken.BOOLEAN
        ? String.valueOf(reader.nextBoolean())
        : reader.nextString();
  }

  private Message message(MessageLayout layout) throws IOException {
    Map<String, Object> fields = new HashMap<>();
    reader.beginObject();
    while (reader.hasNext()) {
      String name = reader.nextName();
      if (name.equals(TYPE_KEY)) {
        reader.skipValue();
        continue;
      }
      FieldType type = layout.typeOf(name);
      try {
        boolean isText = reader.peek() == JsonToken.STRING || reader.peek() == JsonToken.NUMBER;
        Object value =
            type instanceof Primitive && isText
                ? MessageText.convert(type, Angles.inField(layout, name, reader.nextString()))
                : value(type);
        if (fields.put(name, value) != null) {
          throw new FieldException("is given twice");
        }
      } catch (FieldException e) {
        throw e.within(name);
      }
    }
    reader.endObject();
    return layout.convert(fields);
  }

  /**
   * Reads the message by the layout of its list, since Humble and Jazzy have only the list type.
   */
  private Goals goals(ArrayType list) throws IOException {
    var goals = Goals.builder();
    reader.beginObject();
    while (reader.hasNext()) {
      switch (reader.nextName()) {
        case TYPE_KEY -> reader.skipValue();
        case "header" ->
            goals.header(
                Header.TYPE.fromMessage(
                    (Message) value(((MessageLayout) list.element()).typeOf("header"))));
        case "goals" ->
            goals.goals(
                items(list).stream()
                    .map(item -> PoseStamped.TYPE.fromMessage((Message) item))
                    .toList());
        default ->
            throw new FieldException(
                "expected a JSON array of poses, or an object with header and goals");
      }
    }
    reader.endObject();
    return goals.build();
  }

  private List<?> items(ArrayType type) throws IOException {
    if (reader.peek() != JsonToken.BEGIN_ARRAY) {
      throw new FieldException("expected a JSON array of " + type.element());
    }
    List<Object> items = new ArrayList<>();
    reader.beginArray();
    while (reader.hasNext()) {
      try {
        items.add(value(type.element()));
      } catch (FieldException e) {
        throw e.within(items.size());
      }
    }
    reader.endArray();
    return type.convert(items);
  }
}
