package dev.belay.it.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file of the manual. */
record Page(Path file, Node document) {
  static final Path ROOT = Path.of(System.getProperty("belay.root")).toAbsolutePath().normalize();

  /** A fenced block, whose text starts on {@code line} of its page. */
  record Sample(String page, int line, String language, String text) {
    @Override
    public String toString() {
      return page + ":" + line;
    }
  }

  /** The pages at the root, under docs/ and under examples/. */
  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"));
        Stream<Path> examples = Files.walk(ROOT.resolve("examples"), 2)) {
      for (Path file : Stream.of(top, docs, examples).flatMap(files -> files).sorted().toList()) {
        if (file.toString().endsWith(".md")) {
          pages.add(of(file, Files.readString(file)));
        }
      }
    }
    return pages;
  }

  static Page of(Path file, String markdown) {
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    return new Page(file, parser.parse(markdown));
  }

  String name() {
    return ROOT.relativize(file).toString();
  }

  Stream<Sample> samples() {
    return below(document, FencedCodeBlock.class)
        .map(
            block ->
                new Sample(
                    name(),
                    block.getSourceSpans().get(0).getLineIndex() + 2,
                    block.getInfo(),
                    block.getLiteral()));
  }

  /** Where its links and images lead. */
  Stream<String> links() {
    return Stream.concat(
        below(document, Link.class).map(Link::getDestination),
        below(document, Image.class).map(Image::getDestination));
  }

  /** Its headings' anchors, as GitHub spells them. */
  Stream<String> anchors() {
    return below(document, Heading.class)
        .map(heading -> words(heading).toLowerCase(Locale.ROOT))
        .map(words -> words.replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  private static String words(Node heading) {
    StringBuilder words = new StringBuilder();
    for (Node node : below(heading, Node.class).toList()) {
      if (node instanceof Text text) {
        words.append(text.getLiteral());
      } else if (node instanceof Code code) {
        words.append(code.getLiteral());
      }
    }
    return words.toString();
  }

  private static <T> Stream<T> below(Node parent, Class<T> type) {
    return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), below(child, Node.class)))
        .filter(type::isInstance)
        .map(type::cast);
  }
}
