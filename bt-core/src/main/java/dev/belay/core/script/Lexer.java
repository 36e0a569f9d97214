package dev.belay.core.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script into tokens, one at a time. */
final class Lexer {
  /** The sorts of token. */
  enum Kind {
    LITERAL,
    NAME,
    /** A dot and a name. */
    FIELD,
    SYMBOL,
    END
  }

  // A number ends at "..", the operator, but includes any other suffix, so that "3x" is one
  // mistake.
  private static final Pattern NUMBER_LIKE =
      Pattern.compile("0[xX][\\w.]*+|[0-9]++(?:\\.(?!\\.)[0-9]*+)?(?:[eE][+-]?)?[\\w@]*+");
  private static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]++");
  private static final Pattern DECIMAL = Pattern.compile("[0-9]++(\\.[0-9]++)?([eE][+-]?[0-9]++)?");

  private final String source;
  private int next;
  private int start;

  Kind kind = Kind.END;
  String text = "";
  Object literal = "";

  Lexer(String source) {
    this.source = source;
  }

  boolean isSymbol(String symbol) {
    return kind == Kind.SYMBOL && text.equals(symbol);
  }

  /** An error at the present token. */
  ScriptException error(String problem) {
    String place = start == source.length() ? " at the end" : " at character " + (start + 1);
    return new ScriptException(source, problem + place, null);
  }

  void advance() {
    while (" \t\r\n".indexOf(at(next)) >= 0) {
      next++;
    }
    start = next;
    char first = at(next);
    if (next == source.length()) {
      take(Kind.END, next);
    } else if (first == '\'' || first == '"') {
      quoted();
    } else if (isDigit(first)) {
      number();
    } else if (isLetter(first) || first == '@') {
      name();
    } else if (first == '.' && isLetter(at(next + 1))) {
      take(Kind.FIELD, endOfName());
    } else {
      symbol(first);
    }
  }

  private void quoted() {
    int close = source.indexOf(at(start), start + 1);
    if (close < 0) {
      throw error("no closing quote for the text");
    }
    take(Kind.LITERAL, close + 1);
    literal = source.substring(start + 1, close);
  }

  private void number() {
    Matcher token = NUMBER_LIKE.matcher(source).region(start, source.length());
    take(Kind.LITERAL, token.lookingAt() ? token.end() : start + 1);
    Matcher decimal = DECIMAL.matcher(text);
    boolean isHex = HEX.matcher(text).matches();
    if (!isHex && !decimal.matches()) {
      throw error(Scalars.describe(text) + " is not a number");
    }
    try {
      if (isHex) {
        literal = Long.parseLong(text.substring(2), 16);
      } else if (decimal.group(1) == null && decimal.group(2) == null) {
        literal = Long.parseLong(text);
      } else {
        literal = Scalars.parseDouble(text);
      }
    } catch (IllegalArgumentException e) {
      throw error(Scalars.describe(text) + " is out of range");
    }
  }

  private void name() {
    take(Kind.NAME, endOfName());
    if (Scalars.meaningOf(text) instanceof Boolean truth) {
      kind = Kind.LITERAL;
      literal = truth ? 1.0 : 0.0;
    }
  }

  private void symbol(char first) {
    if (Operator.of("" + first + at(start + 1)) != null) {
      take(Kind.SYMBOL, start + 2);
    } else if ("()[]!~:;".indexOf(first) >= 0 || Operator.of(String.valueOf(first)) != null) {
      take(Kind.SYMBOL, start + 1);
    } else {
      throw error("unexpected \"" + Character.toString(source.codePointAt(start)) + "\"");
    }
  }

  private int endOfName() {
    int end = start + 1;
    while (isLetter(at(end)) || isDigit(at(end))) {
      end++;
    }
    return end;
  }

  private void take(Kind found, int end) {
    kind = found;
    text = source.substring(start, end);
    next = end;
  }

  private char at(int index) {
    return index < source.length() ? source.charAt(index) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}
