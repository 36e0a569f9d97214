package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.store.ValueTypes;
import dev.belay.core.text.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed input or output of a node type. Ports are immutable; declare each once, in a
 * constant. A port of type {@code Object} is untyped. A node type that has an input and an output
 * of one name has an in-out port.
 *
 * @param <T> the type of its values
 */
public abstract sealed class Port<T> permits Input, Output {
  /** How the ports of one name are used. */
  public enum Direction {
    IN,
    OUT,
    INOUT
  }

  /** The parts of a port that do not depend on its default. Primitive types are boxed. */
  record Signature(String name, Class<?> type, @Nullable Class<?> elementType, String description) {
    Signature {
      if (!Attributes.isPortName(name)) {
        throw new IllegalArgumentException(
            Wording.quote(name)
                + " cannot name a port: it must start with a letter, and not be \"name\" or \"ID\"");
      }
      type = ValueTypes.boxed(type);
      elementType = elementType == null ? null : ValueTypes.boxed(elementType);
    }
  }

  final Signature signature;
  private final @Nullable String defaultKey;

  Port(Signature signature, @Nullable String defaultKey) {
    this.signature = signature;
    this.defaultKey = defaultKey;
  }

  /** An input. In XML it takes a literal or a {@code {key}}. */
  public static <T> Input<T> input(String name, Class<T> type, String description) {
    return new Input<>(new Signature(name, type, null, description), null, null, false);
  }

  /** An input that takes a list. A literal separates the elements with semicolons. */
  public static <E> Input<List<E>> listInput(String name, Class<E> element, String description) {
    return new Input<>(new Signature(name, List.class, element, description), null, null, false);
  }

  /** An output. In XML it takes a {@code {key}}. */
  public static <T> Output<T> output(String name, Class<T> type, String description) {
    return new Output<>(new Signature(name, type, null, description), null);
  }

  /** An output that takes a list. */
  public static <E> Output<List<E>> listOutput(String name, Class<E> element, String description) {
    return new Output<>(new Signature(name, List.class, element, description), null);
  }

  public final String name() {
    return signature.name;
  }

  /** The class of its values, never a primitive one; {@code List} for a list. */
  public final Class<?> type() {
    return signature.type;
  }

  /** The class of a list's elements, or null. */
  public final @Nullable Class<?> elementType() {
    return signature.elementType;
  }

  /** The type as messages and palettes show it: {@code int}, {@code list<double>}, {@code any}. */
  public final String typeName() {
    Class<?> element = elementType();
    return element == null ? ValueTypes.nameOf(type()) : "list<" + ValueTypes.nameOf(element) + ">";
  }

  public final String description() {
    return signature.description;
  }

  /** The default as it would be written in XML. */
  public Optional<String> defaultText() {
    return defaultKey == null ? Optional.empty() : Optional.of("{" + defaultKey + "}");
  }

  final @Nullable String defaultKey() {
    return defaultKey;
  }

  @Override
  public final String toString() {
    return signature.name;
  }
}
