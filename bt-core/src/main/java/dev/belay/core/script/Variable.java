package dev.belay.core.script;

import org.jspecify.annotations.Nullable;

/** What a name in a script stands for. Methods throw {@link IllegalArgumentException}. */
public interface Variable {
  /** The value; null if the variable exists without one. Throws if it does not exist. */
  @Nullable Object get();

  /** The value as a number, at little cost; NaN if it is none. Never throws. */
  double peek();

  /** Prepares for an assignment. Throws if the variable does not exist and may not be created. */
  void prepare(boolean create);

  /** Stores a value, converted to the variable's type, and returns what was stored. */
  Object assign(Object value);
}
