package dev.belay.core.load;

import dev.belay.core.store.ValueTypes;
import dev.belay.core.text.Wording;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node and what is below it, as XML or Java declares them. Immutable.
 *
 * @param type the node type that Java gave, or null if it is to be looked up by ID
 * @param subtreeTag the element that calls a subtree, {@code SubTree} or {@code SubTreePlus}; else
 *     null
 * @param attributes names and values in turn. The array is shared, and must not be changed.
 * @param children for a subtree from Java, its body
 */
@SuppressWarnings("ArrayRecordComponent") // Compact for large trees, and never compared.
public record Declaration(
    String id,
    @Nullable Object type,
    @Nullable String subtreeTag,
    Object[] attributes,
    List<Declaration> children,
    Source source,
    int line) {
  /** A port's value from Java, which is never taken for a key. */
  public record Value(Object value) {
    @Override
    public String toString() {
      return ValueTypes.literalOf(value);
    }
  }

  /** The file that a description is from. */
  public record Source(String file, boolean version3, boolean isJava) {}

  /** {@code value} is a String or a {@link Value}. */
  public Declaration withAttribute(String name, Object value) {
    int at = 0;
    while (at < attributes.length && !attributes[at].equals(name)) {
      at += 2;
    }
    Object[] next = Arrays.copyOf(attributes, Math.max(attributes.length, at + 2), Object[].class);
    next[at] = name;
    next[at + 1] = Objects.requireNonNull(value);
    return new Declaration(id, type, subtreeTag, next, children, source, line);
  }

  /** Whether both declare the same, wherever they stand and in any order of attributes. */
  boolean saysTheSameAs(Declaration other) {
    Predicate<String> counts = name -> !name.equals(Attributes.ID);
    boolean same =
        id.equals(other.id)
            && Objects.equals(subtreeTag, other.subtreeTag)
            && isVersion3() == other.isVersion3()
            && attributesAsText(counts).equals(other.attributesAsText(counts))
            && children.size() == other.children.size();
    for (int i = 0; same && i < children.size(); i++) {
      same = children.get(i).saysTheSameAs(other.children.get(i));
    }
    return same;
  }

  /** The ID, and the name if there is one. */
  @Override
  public String toString() {
    String label =
        subtreeTag == null ? Wording.shorten(id) : subtreeTag + " " + Wording.shorten(id);
    return name().equals(id) || name().isEmpty() ? label : label + " " + Wording.quote(name());
  }

  public String name() {
    return attribute(Attributes.NAME) instanceof String name ? name : id;
  }

  public Place place() {
    return new Place(source.file(), line);
  }

  public boolean isVersion3() {
    return source.version3();
  }

  public boolean isFromJava() {
    return source.isJava();
  }

  public int attributeCount() {
    return attributes.length / 2;
  }

  /** In the order in which they were written. */
  public String attributeName(int index) {
    return (String) attributes[2 * index];
  }

  /** A String or a {@link Value}. */
  public Object attributeValue(int index) {
    return attributes[2 * index + 1];
  }

  /** A String or a {@link Value}; null if it is not given. */
  public @Nullable Object attribute(String name) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(name)) {
        return attributes[i + 1];
      }
    }
    return null;
  }

  /** The attributes whose names are wanted, as text and in order. */
  public Map<String, String> attributesAsText(Predicate<String> wanted) {
    Map<String, String> found = new LinkedHashMap<>();
    for (int i = 0; i < attributeCount(); i++) {
      if (wanted.test(attributeName(i))) {
        found.put(attributeName(i), attributeValue(i).toString());
      }
    }
    return Collections.unmodifiableMap(found);
  }
}
