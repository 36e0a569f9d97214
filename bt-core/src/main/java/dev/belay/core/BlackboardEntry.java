package dev.belay.core;

import dev.belay.core.script.Literal;
import dev.belay.core.script.Scalars;
import dev.belay.core.store.Entry;
import dev.belay.core.store.Steps;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One key of a blackboard, for a node that names it other than through a typed port. Get it from
 * {@link NodeConfig#entryToRead} or {@link NodeConfig#entryToWrite}.
 */
public final class BlackboardEntry {
  private final Entry slot;

  BlackboardEntry(Entry slot) {
    this.slot = slot;
  }

  /** Whether a port or a write has made the key. It may still have no value. */
  public boolean exists() {
    return slot.isDeclared() || slot.tryRead() != null;
  }

  public @Nullable Object value() {
    Object held = slot.tryRead();
    return held instanceof Literal literal ? literal.shown() : held;
  }

  /** The value for a person to read: a literal as written, and a number with no trailing zeros. */
  public Optional<String> text() {
    return Optional.ofNullable(slot.tryRead()).map(Scalars::toWords);
  }

  /** How often it has been written, equal values included. */
  public long writeCount() {
    return slot.live().writes();
  }

  /**
   * Writes what a user wrote, which keeps its text until a reader gives it a type.
   *
   * @throws IllegalArgumentException if the entry's type cannot take it
   */
  public void setLiteral(String text) {
    slot.live().setLiteral(text);
  }

  /** Writes a value. Text is converted to the entry's type, and nothing else is. */
  public void copyIn(Object value) {
    slot.live().copyIn(value);
  }

  /**
   * Writes one item of a list, whatever the entry held before. A literal stays a literal.
   *
   * @throws IllegalArgumentException if there is no such item
   */
  public void setItem(List<?> list, int index) {
    slot.live().seed(Steps.item(list, index));
  }

  /**
   * Copies another entry: its type if this key does not exist, and its value as {@link #copyIn}
   * does. A literal stays a literal. With {@code anyType}, only text has to suit this entry's type.
   *
   * @return whether the other had a value
   */
  public boolean copyFrom(BlackboardEntry other, boolean anyType) {
    Entry target = slot.live();
    target.declare(other.slot.live().type());
    Object value = other.slot.read();
    if (value == null) {
      return false;
    }
    if (anyType && !(value instanceof String || value instanceof Literal)) {
      target.seed(value);
    } else {
      target.copyIn(value);
    }
    return true;
  }
}
