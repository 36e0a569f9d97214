package dev.belay.core;

import dev.belay.core.store.Entry;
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
    return slot.isDeclared();
  }

  public @Nullable Object value() {
    return slot.value();
  }

  /** How often it has been written, equal values included. */
  public long writeCount() {
    return slot.live().writes();
  }

  /** Whether it takes only values of one type. */
  public boolean isTyped() {
    return slot.live().type() != null;
  }

  /** Makes the key with another entry's type, unless it exists. */
  public void createLike(BlackboardEntry other) {
    slot.live().declare(other.slot.live().type());
  }

  /** Writes a value. Text is converted to the entry's type, and nothing else is. */
  public void copyIn(Object value) {
    slot.live().copyIn(value);
  }

  /** Writes a value as it is, whatever the entry's type. */
  public void overwrite(Object value) {
    slot.live().seed(value);
  }
}
