package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Declaration;
import dev.belay.core.store.Converters;
import dev.belay.core.store.Entry;
import dev.belay.core.store.Scope;
import dev.belay.core.value.Data;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One port of one node, resolved to a blackboard entry, a constant, or nothing. */
final class Binding {
  static final Binding[] NONE = {};

  final Port<?> port;
  final @Nullable Entry entry;

  /** The key as the node spells it; empty if there is no entry. */
  final String key;

  private final @Nullable Object constant;

  // The last value seen and what it converted to, so that an unchanged entry converts once.
  private @Nullable Object seen;
  private @Nullable Object converted;

  private Binding(Port<?> port, @Nullable Entry entry, String key, @Nullable Object constant) {
    this.port = port;
    this.entry = entry;
    this.key = key;
    this.constant = constant;
  }

  /** Binds a port to what the node gives it: an attribute's text, a value from Java, or nothing. */
  static Binding of(Port<?> port, Declaration node, Scope board) {
    String key = keyOf(port, node);
    if (key != null) {
      return new Binding(port, board.slot(key), key, null);
    }
    Object given = givenTo(port, node);
    Object constant = given instanceof Declaration.Value value ? value.value() : given;
    if (constant == null && port instanceof Input<?> input) {
      constant = input.defaultValue().orElse(null);
    }
    return new Binding(port, null, "", constant);
  }

  /** The key that a port stands for, or null. In version 3 an output needs no braces. */
  static @Nullable String keyOf(Port<?> port, Declaration node) {
    Object given = givenTo(port, node);
    if (!(given instanceof String text)) {
      return given == null ? port.defaultKey() : null;
    }
    String key = Attributes.keyOfPort(port.name(), text, node.isVersion3());
    return key == null && node.isVersion3() && port instanceof Output ? text : key;
  }

  /**
   * What a node gives a port. Editors save a port that was left blank as "", which is nothing,
   * unless the port is an input that can read it as empty text or an empty list.
   */
  static @Nullable Object givenTo(Port<?> port, Declaration node) {
    Object given = node.attribute(port.name());
    boolean readsBlank =
        port instanceof Input
            && (port.type().isAssignableFrom(String.class) || port.type() == List.class);
    return "".equals(given) && !readsBlank ? null : given;
  }

  /**
   * The value in the port's type, or null if there is none.
   *
   * @throws IllegalArgumentException if it does not convert
   */
  @SuppressWarnings("ReferenceEquality") // Comparing two large messages would cost more.
  @Nullable Object value(Converters converters) {
    Object raw = entry == null ? constant : entry.read();
    if (raw == null || raw.getClass() == port.type()) {
      return raw;
    }
    return raw == seen ? converted : convert(raw, converters);
  }

  /** The exception that says why the port's value is not valid. */
  PortException refusal(NodeConfig node, IllegalArgumentException cause) {
    String source = entry == null ? "is wrong: " : "cannot read {" + key + "}: ";
    return new PortException(node, port.name(), source + cause.getMessage());
  }

  private Object convert(Object raw, Converters converters) {
    Object result = converters.convert(raw, port.type(), port.elementType());
    // A copy of a collection or an array would miss later changes to it.
    boolean mutable =
        raw.getClass().isArray()
            || (raw instanceof Collection && !(raw instanceof Data) && !raw.equals(result));
    seen = mutable ? null : raw;
    converted = result;
    return result;
  }
}
