package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Declaration;
import java.util.Objects;

/**
 * The description of a node and what is below it, from which {@link TreeLoader#build} makes a tree.
 * Start from {@link Trees}. Immutable, so one description can be used many times.
 */
public final class NodeSpec {
  final Declaration declaration;

  NodeSpec(Declaration declaration) {
    this.declaration = declaration;
  }

  /** This node with a name. */
  public NodeSpec named(String name) {
    return with(Attributes.NAME, name);
  }

  /** This node with an attribute as in XML: a literal, a {@code {key}} or a condition's script. */
  public NodeSpec with(String attribute, String text) {
    return new NodeSpec(declaration.withAttribute(attribute, text));
  }

  /** This node with a constant for a port. */
  public <T> NodeSpec with(Input<T> port, T value) {
    return withValue(port.name(), value);
  }

  /** This node with a port that stands for a blackboard key. */
  public NodeSpec withKey(Port<?> port, String key) {
    return with(port.name(), "{" + key + "}");
  }

  NodeSpec withValue(String port, Object value) {
    return new NodeSpec(
        declaration.withAttribute(port, new Declaration.Value(Objects.requireNonNull(value))));
  }

  /** The ID, and the name if there is one. */
  @Override
  public String toString() {
    return declaration.toString();
  }
}
