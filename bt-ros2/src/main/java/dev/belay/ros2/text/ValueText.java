package dev.belay.ros2.text;

import com.google.gson.JsonPrimitive;
import dev.belay.core.value.Data;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes any blackboard value for a caller outside the process. */
public final class ValueText {
  private static final int LONGEST = 1_000_000;

  /** This limit also stops the recursion into a list that contains itself. */
  private static final int DEEPEST = 128;

  private final StringBuilder text = new StringBuilder();

  private ValueText() {}

  /**
   * Text as it is, and any other value as JSON on one line.
   *
   * @throws IllegalArgumentException if it is too long or too deep
   */
  public static String of(Object value) {
    var writer = new ValueText();
    if (value instanceof String plain) {
      writer.add(plain);
    } else {
      writer.write(value, 0);
    }
    return writer.text.toString();
  }

  private void write(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("it is more than " + DEEPEST + " levels deep");
    }
    if (value == null || value instanceof Boolean || value instanceof Data) {
      add(String.valueOf(value));
    } else if (value instanceof Number number) {
      number(number);
    } else if (value instanceof Duration time) {
      number(time.getSeconds() * 1e3 + time.getNano() / 1e6);
    } else if (value instanceof Map<?, ?> map) {
      fields(map, depth);
    } else if (value instanceof Collection<?> items) {
      items(items.iterator(), depth);
    } else if (value.getClass().isArray()) {
      IntStream places = IntStream.range(0, Array.getLength(value));
      items(places.mapToObj(i -> Array.get(value, i)).iterator(), depth);
    } else {
      MessageJson.fieldsOf(value)
          .ifPresentOrElse(fields -> fields(fields, depth), () -> quote(value.toString()));
    }
  }

  private void number(Number number) {
    double real = number.doubleValue();
    if (!Double.isFinite(real)) {
      quote(number.toString());
    } else if (real == Math.rint(real) && Math.abs(real) < 0x1p53) {
      // A script's count is a double, and many clients refuse "3.0" for an integer.
      add(Long.toString((long) real));
    } else {
      add(number.toString());
    }
  }

  private void fields(Map<?, ?> fields, int depth) {
    String comma = "";
    add("{");
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      add(comma);
      quote(String.valueOf(field.getKey()));
      add(":");
      write(field.getValue(), depth + 1);
      comma = ",";
    }
    add("}");
  }

  private void items(Iterator<?> items, int depth) {
    String comma = "";
    add("[");
    while (items.hasNext()) {
      add(comma);
      write(items.next(), depth + 1);
      comma = ",";
    }
    add("]");
  }

  private void quote(String plain) {
    add(new JsonPrimitive(plain).toString());
  }

  private void add(String part) {
    if (part.length() > LONGEST - text.length()) {
      throw new IllegalArgumentException("it is longer than " + LONGEST + " characters");
    }
    text.append(part);
  }
}
