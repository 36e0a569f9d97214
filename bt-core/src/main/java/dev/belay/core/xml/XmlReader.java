package dev.belay.core.xml;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses a document with the JDK's parser. No DTD or external entity is ever read. */
public final class XmlReader {
  private static final Pattern DECLARED_ENCODING =
      Pattern.compile("(?s)(?:\\s*+<!--.*?-->)?\\s*+<\\?xml[^>]*?encoding\\s*=\\s*[\"']([^\"']*)");
  private static final String[] NO_ATTRIBUTES = {};

  private XmlReader() {}

  /** Decodes by XML's rule: the byte order mark, else the declaration, else UTF-8. */
  public static String decode(byte[] bytes) throws XmlException {
    String head = new String(bytes, 0, Math.min(bytes.length, 4096), StandardCharsets.ISO_8859_1);
    if (head.startsWith("\u00ff\u00fe") || head.startsWith("<\0")) {
      return new String(bytes, StandardCharsets.UTF_16LE);
    }
    if (head.startsWith("\u00fe\u00ff") || head.startsWith("\0<")) {
      return new String(bytes, StandardCharsets.UTF_16BE);
    }
    Matcher declared = DECLARED_ENCODING.matcher(head);
    // A declaration that can be read byte by byte is not UTF-16, whatever it says.
    if (!declared.lookingAt() || declared.group(1).toUpperCase(Locale.ROOT).startsWith("UTF-16")) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    try {
      return new String(bytes, Charset.forName(declared.group(1)));
    } catch (IllegalArgumentException e) {
      throw new XmlException(
          1, "unknown encoding \"" + declared.group(1) + "\"", "save the file as UTF-8");
    }
  }

  /**
   * Returns the top element.
   *
   * @param maxDepth the deepest that a node may be, below the top element and a tree
   */
  public static XmlElement parse(String text, int maxDepth, int maxElements) throws XmlException {
    var repair = new XmlRepair(text.startsWith("\ufeff") ? text.substring(1) : text);
    String xml = repair.repair();
    int[] lines = repair.startLines();
    if (lines.length == 0) {
      throw new XmlException(
          0,
          text.isBlank() ? "the file is empty" : "the file has no XML elements",
          "a tree file starts with <root BTCPP_format=\"4\">");
    }
    if (lines.length > maxElements) {
      throw new XmlException(
          lines[maxElements], "more than " + maxElements + " elements", "split the tree");
    }
    var handler = new Handler(lines, maxDepth);
    try {
      newParser().parse(new InputSource(new StringReader(xml)), handler);
    } catch (SAXException | IOException e) {
      throw handler.explain(e);
    }
    return Objects.requireNonNull(handler.top);
  }

  private static SAXParser newParser() {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      // Newer JDKs have lower limits than ours. Without a DTD, no entity expands.
      for (String limit :
          List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit")) {
        parser.setProperty("http://www.oracle.com/xml/jaxp/properties/" + limit, "0");
      }
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser is not usable", e);
    }
  }

  private static final class Handler extends DefaultHandler {
    private final int[] lines;
    private final int maxDepth;
    private final Deque<XmlElement> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final String[] recentValues = new String[1024];
    private int count;
    @Nullable XmlElement top;

    Handler(int[] lines, int maxDepth) {
      this.lines = lines;
      this.maxDepth = maxDepth;
    }

    @Override
    public void startElement(String uri, String local, String tag, Attributes attributes)
        throws SAXException {
      int line = lines[count++];
      if (open.size() > maxDepth + 1) {
        throw new SAXException(
            new XmlException(line, "nested more than " + maxDepth + " deep", "flatten the tree"));
      }
      int size = attributes.getLength();
      String[] pairs = size == 0 ? NO_ATTRIBUTES : new String[2 * size];
      for (int i = 0; i < size; i++) {
        pairs[2 * i] = attributes.getQName(i);
        pairs[2 * i + 1] = shared(attributes.getValue(i));
      }
      open.push(new XmlElement(tag, line, pairs, new ArrayList<>(), ""));
      text.setLength(0);
    }

    /** A large tree repeats a few values, so most need no copy of their own. */
    private String shared(String value) {
      int slot = Math.floorMod(value.hashCode(), recentValues.length);
      if (!value.equals(recentValues[slot])) {
        recentValues[slot] = value;
      }
      return recentValues[slot];
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      if (open.element().children().isEmpty()) {
        text.append(characters, start, length);
      }
    }

    @Override
    public void endElement(String uri, String local, String tag) {
      XmlElement start = open.pop();
      List<XmlElement> children = List.copyOf(start.children());
      var element =
          new XmlElement(tag, start.line(), start.attributes(), children, text.toString().strip());
      text.setLength(0);
      if (open.isEmpty()) {
        top = element;
      } else {
        open.element().children().add(element);
      }
    }

    XmlException explain(Exception error) {
      if (error.getCause() instanceof XmlException limit) {
        return limit;
      }
      int line = error instanceof SAXParseException parse ? Math.max(0, parse.getLineNumber()) : 0;
      String cause =
          "malformed XML: " + String.valueOf(error.getMessage()).replaceFirst("\\.$", "");
      XmlElement last = open.peek();
      return new XmlException(
          line,
          cause,
          last == null ? "" : "<" + last.tag() + "> is open since line " + last.line());
    }
  }
}
