package dev.belay.core.value;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes {@link Data} as JSON in which each value has the text that it was given. */
final class DataJson {
  private static final Pattern NEEDS_NO_QUOTES =
      Pattern.compile("true|false|-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][-+]?[0-9]++)?");

  private final StringBuilder json = new StringBuilder();

  private DataJson() {}

  static String of(Data data) {
    var writer = new DataJson();
    writer.write(data);
    return writer.json.toString();
  }

  private void write(@Nullable Object value) {
    String comma = "";
    if (value instanceof DataList list) {
      json.append('[');
      for (Object item : list.written) {
        json.append(comma);
        write(item);
        comma = ",";
      }
      json.append(']');
    } else if (value instanceof DataMap map) {
      json.append('{');
      for (var field : map.written.entrySet()) {
        json.append(comma);
        quote(field.getKey());
        json.append(':');
        write(field.getValue());
        comma = ",";
      }
      json.append('}');
    } else if (value == null) {
      json.append("null");
    } else if (!(value instanceof Data.Bare bare)) {
      quote(value.toString());
    } else if (NEEDS_NO_QUOTES.matcher(bare.text()).matches()) {
      json.append(bare.text());
    } else {
      quote(bare.text());
    }
  }

  private void quote(String text) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        json.append(c < 16 ? "\\u000" : "\\u001").append(Character.forDigit(c % 16, 16));
      } else {
        json.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    json.append('"');
  }
}
