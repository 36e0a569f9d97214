package dev.belay.core;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The role of a node type, which fixes how many children it takes. */
public enum NodeKind {
  ACTION("Action"),
  CONDITION("Condition"),
  CONTROL("Control"),
  DECORATOR("Decorator"),
  SUBTREE("SubTree");

  private final String tag;

  NodeKind(String tag) {
    this.tag = tag;
  }

  /** The element name in XML: {@code Action}, {@code Control} and so on. */
  public String tag() {
    return tag;
  }

  static @Nullable NodeKind ofTag(String tag) {
    return Stream.of(values()).filter(kind -> kind.tag.equals(tag)).findFirst().orElse(null);
  }
}
