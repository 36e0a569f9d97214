package dev.belay.core;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The description of a node and what is below it, from which {@link TreeLoader#build} makes a tree.
 * Start from {@link Trees}. Immutable, so one description can be used many times.
 */
public final class NodeSpec {
  /** A port's value from Java, which is never taken for a key. */
  record Value(Object value) {
    @Override
    public String toString() {
      return Conversions.literalOf(value);
    }
  }

  /** The file that a description is from. */
  record Source(String file, boolean version3, boolean isJava) {}

  private final String id;

  /** Null for a call of a subtree, and for a type that is to be looked up by ID. */
  final @Nullable NodeType type;

  /** The element that calls a subtree, {@code SubTree} or {@code SubTreePlus}; else null. */
  final @Nullable String subtreeTag;

  private final Object[] attributes;
  private final List<NodeSpec> children;
  private final Source source;
  private final int line;

  /** {@code attributes} has names and values in turn. A subtree from Java has its body as child. */
  NodeSpec(
      String id,
      @Nullable NodeType type,
      @Nullable String subtreeTag,
      Object[] attributes,
      List<NodeSpec> children,
      Source source,
      int line) {
    this.id = id;
    this.type = type;
    this.subtreeTag = subtreeTag;
    this.attributes = attributes;
    this.children = children;
    this.source = source;
    this.line = line;
  }

  /** This node with a name. */
  public NodeSpec named(String name) {
    return with(Attributes.NAME, name);
  }

  /** This node with an attribute as in XML: a literal, a {@code {key}} or a condition's script. */
  public NodeSpec with(String attribute, String text) {
    return withAttribute(attribute, text);
  }

  /** This node with a constant for a port. */
  public <T> NodeSpec with(Input<T> port, T value) {
    return withAttribute(port.name(), new Value(Objects.requireNonNull(value)));
  }

  /** This node with a port that stands for a blackboard key. */
  public NodeSpec withKey(Port<?> port, String key) {
    return with(port.name(), "{" + key + "}");
  }

  private NodeSpec withAttribute(String name, Object value) {
    int at = 0;
    while (at < attributes.length && !attributes[at].equals(name)) {
      at += 2;
    }
    Object[] next = Arrays.copyOf(attributes, Math.max(attributes.length, at + 2), Object[].class);
    next[at] = name;
    next[at + 1] = Objects.requireNonNull(value);
    return new NodeSpec(id, type, subtreeTag, next, children, source, line);
  }

  /** The ID, and the name if there is one. */
  @Override
  public String toString() {
    String label =
        subtreeTag == null ? Messages.shorten(id) : subtreeTag + " " + Messages.shorten(id);
    return name().equals(id) || name().isEmpty() ? label : label + " " + Messages.quote(name());
  }

  String id() {
    return id;
  }

  String name() {
    return attribute(Attributes.NAME) instanceof String name ? name : id;
  }

  List<NodeSpec> children() {
    return children;
  }

  SourcePosition position() {
    return new SourcePosition(source.file(), line);
  }

  boolean isVersion3() {
    return source.version3();
  }

  boolean isFromJava() {
    return source.isJava();
  }

  int attributeCount() {
    return attributes.length / 2;
  }

  String attributeName(int index) {
    return (String) attributes[2 * index];
  }

  /** A String or a {@link Value}. */
  Object attributeValue(int index) {
    return attributes[2 * index + 1];
  }

  @Nullable Object attribute(String name) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(name)) {
        return attributes[i + 1];
      }
    }
    return null;
  }

  /**
   * What this node gives a port. Editors save a port that was left blank as "", which is nothing,
   * unless the port is an input that can read it as empty text or an empty list.
   */
  @Nullable Object valueFor(Port<?> port) {
    Object given = attribute(port.name());
    boolean readsBlank =
        port instanceof Input
            && (port.type().isAssignableFrom(String.class) || port.type() == List.class);
    return "".equals(given) && !readsBlank ? null : given;
  }

  Map<String, String> attributes(Predicate<String> wanted) {
    Map<String, String> found = new LinkedHashMap<>();
    for (int i = 0; i < attributeCount(); i++) {
      if (wanted.test(attributeName(i))) {
        found.put(attributeName(i), attributeValue(i).toString());
      }
    }
    return Collections.unmodifiableMap(found);
  }
}
