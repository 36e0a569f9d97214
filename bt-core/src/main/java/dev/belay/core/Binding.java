package dev.belay.core;

import java.util.Collection;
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

  /** {@code given} is the attribute's text, a value from the Java builder, or null. */
  static Binding of(Port<?> port, @Nullable Object given, Blackboard board, boolean version3) {
    String key = keyOf(port, given, version3);
    if (key != null) {
      return new Binding(port, board.slot(key), key, null);
    }
    Object constant = given instanceof NodeSpec.Value value ? value.value() : given;
    if (constant == null && port instanceof Input<?> input) {
      constant = input.defaultValue().orElse(null);
    }
    return new Binding(port, null, "", constant);
  }

  /** The key that a port stands for, or null. In version 3 an output needs no braces. */
  static @Nullable String keyOf(Port<?> port, @Nullable Object given, boolean version3) {
    if (!(given instanceof String text)) {
      return given == null ? port.defaultKey() : null;
    }
    String key = Attributes.keyOfPort(port.name(), text, version3);
    return key == null && version3 && port instanceof Output ? text : key;
  }

  /**
   * The value in the port's type, or null if there is none.
   *
   * @throws IllegalArgumentException if it does not convert
   */
  @Nullable Object value(Conversions conversions) {
    Object raw = entry == null ? constant : entry.value();
    if (raw == null || raw.getClass() == port.type()) {
      return raw;
    }
    return isUnchanged(raw) ? converted : convert(raw, conversions);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two large messages would cost more.
  private boolean isUnchanged(Object raw) {
    return raw == seen;
  }

  private Object convert(Object raw, Conversions conversions) {
    String spelling = entry == null || port.type() != String.class ? null : entry.spelling();
    Object result =
        spelling != null ? spelling : conversions.convert(raw, port.type(), port.elementType());
    // A copy of a collection or an array would miss later changes to it.
    boolean mutable =
        raw.getClass().isArray() || (raw instanceof Collection && !raw.equals(result));
    seen = mutable ? null : raw;
    converted = result;
    return result;
  }
}
