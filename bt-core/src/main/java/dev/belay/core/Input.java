package dev.belay.core;

import dev.belay.core.store.ValueTypes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A port that a node reads.
 *
 * @param <T> the type of its values
 */
public final class Input<T> extends Port<T> {
  private final @Nullable T defaultValue;
  private final boolean required;

  Input(
      Signature signature,
      @Nullable String defaultKey,
      @Nullable T defaultValue,
      boolean required) {
    super(signature, defaultKey);
    this.defaultValue = defaultValue;
    this.required = required;
  }

  /** This port with a value for when the tree does not give it. */
  public Input<T> withDefault(T value) {
    return new Input<>(signature, null, value, false);
  }

  /** This port with a blackboard key to read when the tree does not give it. */
  public Input<T> withDefaultKey(String key) {
    return new Input<>(signature, key, null, false);
  }

  /** This port with no default, and an error at load for a tree that does not give it. */
  public Input<T> required() {
    return new Input<>(signature, null, null, true);
  }

  /** Whether leaving the port out is an error at load. */
  public boolean isRequired() {
    return required;
  }

  /** The constant from {@link #withDefault}; empty for a default key too. */
  public Optional<T> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  @Override
  public Optional<String> defaultText() {
    return defaultValue == null
        ? super.defaultText()
        : Optional.of(ValueTypes.literalOf(defaultValue));
  }
}
