package dev.belay.core.xml;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element, with the line on which its start tag begins. */
public final class XmlElement {
  private final String tag;
  private final int line;
  private final String[] attributes;
  private List<XmlElement> children = List.of();
  private String text = "";

  XmlElement(String tag, int line, String[] attributes) {
    this.tag = tag;
    this.line = line;
    this.attributes = attributes;
  }

  public String tag() {
    return tag;
  }

  /** Counts from 1. */
  public int line() {
    return line;
  }

  /** Names and values in turn. The array is shared, and must not be changed. */
  public String[] attributes() {
    return attributes;
  }

  /** The attribute's value, or null if the element has none of that name. */
  public @Nullable String attribute(String name) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(name)) {
        return attributes[i + 1];
      }
    }
    return null;
  }

  public List<XmlElement> children() {
    return children;
  }

  /** The text in an element that has no children, without the space around it. */
  public String text() {
    return text;
  }

  void add(XmlElement child) {
    if (children.isEmpty()) {
      children = new ArrayList<>(2);
    }
    children.add(child);
  }

  void setText(String text) {
    this.text = text;
  }
}
