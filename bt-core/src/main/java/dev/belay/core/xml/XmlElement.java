package dev.belay.core.xml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element, with the line on which its start tag begins.
 *
 * @param line counts from 1
 * @param attributes names and values in turn. The array is shared, and must not be changed.
 * @param text the text in an element that has no children, without the space around it
 */
@SuppressWarnings("ArrayRecordComponent") // Compact for large trees, and never compared.
public record XmlElement(
    String tag, int line, String[] attributes, List<XmlElement> children, String text) {

  /** The attribute's value, or null if the element has none of that name. */
  public @Nullable String attribute(String name) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(name)) {
        return attributes[i + 1];
      }
    }
    return null;
  }
}
