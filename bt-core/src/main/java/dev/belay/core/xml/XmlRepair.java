package dev.belay.core.xml;

import dev.belay.core.text.Wording;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Rewrites what BehaviorTree.CPP accepts, but XML forbids, into XML: a bare {@code &} or {@code <}
 * in an attribute, no space between attributes, and any comment anywhere. It names the mistakes
 * that a parser would not name, and keeps every tag on its line.
 */
final class XmlRepair {
  private static final Pattern REFERENCE =
      Pattern.compile("&(?:amp|lt|gt|quot|apos|#[0-9]{1,8}|#x[0-9a-fA-F]{1,8});");

  /** Escaping could make a file five times its size, which a small heap cannot hold. */
  private static final int MAX_GROWTH = 8 << 20;

  private final String source;
  private final Matcher reference;
  private final StringBuilder out;
  private final IntStream.Builder startLines = IntStream.builder();
  private int at;
  private int line = 1;

  XmlRepair(String source) {
    this.source = source;
    this.reference = REFERENCE.matcher(source);
    this.out = new StringBuilder(source.length() + source.length() / 16);
  }

  /** The line of each start tag, in order. A parser only tells where a tag ends. */
  int[] startLines() {
    return startLines.build().toArray();
  }

  String repair() throws XmlException {
    while (at < source.length()) {
      if (source.charAt(at) != '<') {
        // Before and after the top element, XML allows only plain spaces.
        char c = next();
        copyText(Character.isSpaceChar(c) ? ' ' : c);
      } else if (source.startsWith("<!--", at)) {
        skipTo(end("<!--", "-->"));
      } else if (source.startsWith("<?", at)) {
        skipTo(end("<?", "?>"));
      } else if (source.startsWith("<![CDATA[", at)) {
        for (int end = end("<![CDATA[", "]]>"); at < end; ) {
          out.append(next());
        }
      } else if (source.startsWith("<!DOCTYPE", at)) {
        skipDoctype();
      } else {
        copyTag();
      }
    }
    return out.toString();
  }

  private int end(String opener, String closer) throws XmlException {
    int found = source.indexOf(closer, at + opener.length());
    if (found < 0) {
      throw new XmlException(line, opener + " is never closed", "end it with " + closer);
    }
    return found + closer.length();
  }

  private void skipTo(int end) throws XmlException {
    while (at < end) {
      if (next() == '\n') {
        out.append('\n');
      }
    }
  }

  private void skipDoctype() throws XmlException {
    int end = end("<!DOCTYPE", ">");
    if (source.substring(at, end).contains("[")) {
      throw new XmlException(
          line, "a DOCTYPE with declarations is not supported", "write the entities' values out");
    }
    skipTo(end);
  }

  private void copyTag() throws XmlException {
    if (!source.startsWith("</", at)) {
      startLines.add(line);
    }
    while (at < source.length()) {
      char c = next();
      if (c > 0x7f) {
        refuseLookalike(String.valueOf(c), line);
      }
      copy(c);
      if (c == '>') {
        return;
      }
      if (c == '"' || c == '\'') {
        copyValue(c);
      }
    }
  }

  private void copyValue(char quote) throws XmlException {
    int firstLine = line;
    int start = at;
    while (at < source.length()) {
      char c = next();
      if (c == quote) {
        out.append(quote).append(' ');
        // The line breaks in the value were escaped, so that the parser keeps them.
        for (int i = firstLine; i < line; i++) {
          out.append('\n');
        }
        checkQuoteBelongs(start, firstLine);
        return;
      }
      switch (c) {
        case '<' -> out.append("&lt;");
        case '\n' -> out.append("&#10;");
        case '\t' -> out.append("&#9;");
        default -> copyText(c);
      }
    }
    refuseLookalike(source.substring(start, at), firstLine);
    throw unclosedValue(firstLine);
  }

  /** A value that lacks its quote runs on to the quote that opens the next value. */
  private void checkQuoteBelongs(int start, int firstLine) throws XmlException {
    if (source.charAt(at - 2) == '='
        && at < source.length()
        && " \t\r\n/>".indexOf(source.charAt(at)) < 0) {
      refuseLookalike(source.substring(start, at), firstLine);
      if (line > firstLine) {
        throw unclosedValue(firstLine);
      }
    }
  }

  private static void refuseLookalike(String text, int line) throws XmlException {
    String advice = Wording.lookalikeIn(text);
    if (!advice.isEmpty()) {
      throw new XmlException(line, "malformed XML", advice);
    }
  }

  private static XmlException unclosedValue(int line) {
    return new XmlException(line, "an attribute's value is never closed", "add the closing quote");
  }

  private void copyText(char c) throws XmlException {
    if (c == '&' && !reference.region(at - 1, source.length()).lookingAt()) {
      out.append("&amp;");
    } else {
      copy(c);
    }
  }

  private void copy(char c) throws XmlException {
    if (c == '\ufffd') {
      throw new XmlException(
          line,
          "the file has bytes that are not text in its encoding",
          "save it as UTF-8, or declare its encoding: <?xml version=\"1.0\" encoding=\"...\"?>");
    }
    out.append(c);
  }

  /** The next character, with each kind of line break as a line feed. */
  private char next() throws XmlException {
    if (out.length() - at > MAX_GROWTH) {
      throw new XmlException(
          line, "millions of characters need escaping", "write & as &amp; and < as &lt;");
    }
    char c = source.charAt(at++);
    if (c == '\r') {
      at += source.startsWith("\n", at) ? 1 : 0;
      c = '\n';
    }
    if (c == '\n') {
      line++;
    }
    return c;
  }
}
