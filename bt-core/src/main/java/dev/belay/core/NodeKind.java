package dev.belay.core;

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
    return switch (tag) {
      case "Action" -> ACTION;
      case "Condition" -> CONDITION;
      case "Control" -> CONTROL;
      case "Decorator" -> DECORATOR;
      case "SubTree" -> SUBTREE;
      default -> null;
    };
  }
}
