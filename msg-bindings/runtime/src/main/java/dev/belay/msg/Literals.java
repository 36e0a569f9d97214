package dev.belay.msg;

import dev.belay.msg.text.Wording;
import java.util.ArrayList;
import java.util.List;

/** The values of constants and defaults, as definitions write them. */
final class Literals {
  private Literals() {}

  /** A line up to the first {@code #} that is not between quotes. */
  static String withoutComment(String line) {
    return line.substring(0, find('#', line, 0));
  }

  static Object parse(FieldType type, String text) {
    if (type instanceof Primitive primitive) {
      return primitive.parse(text);
    }
    if (type instanceof StringType) {
      return type.convert(unquote(text));
    }
    if (!(type instanceof ArrayType array) || array.element() instanceof MessageLayout) {
      throw new FieldException("a field of type " + type + " takes no default");
    }
    if (!text.startsWith("[") || !text.endsWith("]")) {
      throw new FieldException("an array's default is written [a, b], not " + Wording.quote(text));
    }
    String body = text.substring(1, text.length() - 1).strip();
    List<Object> items = new ArrayList<>();
    for (int start = 0; start < body.length(); ) {
      int end = find(',', body, start);
      items.add(parse(array.element(), body.substring(start, end).strip()));
      start = end + 1;
    }
    return array.convert(items);
  }

  private static String unquote(String text) {
    if (text.length() < 2 || !isQuote(text.charAt(0)) || !text.endsWith(text.substring(0, 1))) {
      return text;
    }
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace("\\" + quote, quote);
  }

  /**
   * The first {@code wanted} outside quotes, or the text's length. A quote opens only at the start
   * of a value, so that an apostrophe in bare text hides nothing.
   */
  private static int find(char wanted, String text, int from) {
    char open = 0;
    int inUnclosedQuote = text.length();
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (open == 0) {
        if (c == wanted) {
          return i;
        }
        if (isQuote(c) && (i == from || " \t=[,".indexOf(text.charAt(i - 1)) >= 0)) {
          open = c;
        }
      } else if (c == open && text.charAt(i - 1) != '\\') {
        open = 0;
        inUnclosedQuote = text.length();
      } else if (c == wanted) {
        inUnclosedQuote = Math.min(inUnclosedQuote, i);
      }
    }
    return inUnclosedQuote;
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }
}
