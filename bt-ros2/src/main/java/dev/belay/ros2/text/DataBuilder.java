package dev.belay.ros2.text;

import dev.belay.core.value.Data;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@link Data} together from a parser's events, within the limits. Methods throw {@link
 * IllegalArgumentException}, to which the parser's caller adds the position in the text.
 */
public final class DataBuilder {
  /** The most bytes or characters that a file or a text may have. */
  public static final int MAX_SIZE = 4 << 20;

  private static final int MAX_VALUES = 250_000;
  private static final int MAX_DEPTH = 64;
  private static final int LONGEST_QUOTE = 80;

  /** Text pasted from a document has these, and a parser reads them as part of a word. */
  private static final Pattern LOOKALIKE =
      Pattern.compile("^[\\u2018-\\u201f\\u00a0]|(?<=:)\\u00a0");

  /** A finished value, with what it costs each time that it is used. */
  public record Part(@Nullable Object value, int values, int chars, int depth) {}

  /** A list or a map that has not ended yet. */
  private static final class Open {
    final List<@Nullable Object> items = new ArrayList<>();
    final @Nullable Map<String, @Nullable Object> fields;
    final int valuesBefore;
    final int charsBefore;
    @Nullable String key;
    int depth;

    Open(boolean isMap, int valuesBefore, int charsBefore) {
      this.fields = isMap ? new LinkedHashMap<>() : null;
      this.valuesBefore = valuesBefore;
      this.charsBefore = charsBefore;
    }
  }

  private final Deque<Open> open = new ArrayDeque<>();
  private int values;
  private int chars;
  private @Nullable Object top;

  /** Starts a map or a list. */
  public void begin(boolean isMap) {
    checkPlace(1);
    open.push(new Open(isMap, values, chars));
    count(1, 0);
  }

  /** Ends the map or the list that was started last. */
  public Part end() {
    Open done = open.pop();
    Data data = done.fields == null ? Data.list(done.items) : Data.map(done.fields);
    return put(
        new Part(data, values - done.valuesBefore, chars - done.charsBefore, done.depth + 1));
  }

  /** Whether a map's key comes next. */
  public boolean wantsKey() {
    Open last = open.peek();
    return last != null && last.fields != null && last.key == null;
  }

  /** Names the next value. */
  public void key(String key) {
    Open last = open.element();
    refuseLookalike(key);
    if (Objects.requireNonNull(last.fields).containsKey(key)) {
      throw new IllegalArgumentException(
          "the key "
              + '"'
              + (key.length() > LONGEST_QUOTE ? key.substring(0, LONGEST_QUOTE) + "..." : key)
              + '"'
              + " is given twice");
    }
    count(0, key.length());
    last.key = key;
  }

  /** Adds a text, a literal, or with null the lack of a value. */
  public Part scalar(@Nullable String text, boolean isBare) {
    if (text == null) {
      return add(new Part(null, 1, 0, 0));
    }
    if (isBare) {
      refuseLookalike(text);
    }
    return add(new Part(isBare ? new Data.Bare(text) : text, 1, text.length(), 0));
  }

  /** Adds a value. A value that is added again is shared, but counts in full against the limits. */
  public Part add(Part part) {
    checkPlace(part.depth);
    count(part.values, part.chars);
    return put(part);
  }

  /** The whole map or list, once it has ended. */
  public Data result() {
    if (top instanceof Data data) {
      return data;
    }
    throw new IllegalArgumentException(
        top == null ? "there is no value" : "expected a map or a list, and not one value");
  }

  private static void refuseLookalike(String text) {
    Matcher found = LOOKALIKE.matcher(text);
    if (found.find()) {
      char c = found.group().charAt(0);
      throw new IllegalArgumentException(
          "replace the %s (U+%04X) with a plain one"
              .formatted(c == '\u00a0' ? "no-break space" : "smart quote", (int) c));
    }
  }

  private void checkPlace(int depth) {
    if (wantsKey()) {
      throw new IllegalArgumentException("a key must be plain text");
    }
    if (open.size() + depth > MAX_DEPTH) {
      throw new IllegalArgumentException("nested more than " + MAX_DEPTH + " deep");
    }
  }

  private void count(int moreValues, int moreChars) {
    values += moreValues;
    chars += moreChars;
    if (values > MAX_VALUES) {
      throw new IllegalArgumentException("more than " + MAX_VALUES + " values");
    }
    checkSize(chars);
  }

  /** Refuses more bytes or characters than {@link #MAX_SIZE}. */
  public static void checkSize(int size) {
    if (size > MAX_SIZE) {
      throw new IllegalArgumentException("larger than " + (MAX_SIZE >> 20) + " MB");
    }
  }

  private Part put(Part part) {
    Open last = open.peek();
    if (last == null) {
      top = part.value;
      return part;
    }
    if (last.fields == null) {
      last.items.add(part.value);
    } else {
      last.fields.put(Objects.requireNonNull(last.key), part.value);
      last.key = null;
    }
    last.depth = Math.max(last.depth, part.depth);
    return part;
  }
}
