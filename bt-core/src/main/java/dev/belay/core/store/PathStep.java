package dev.belay.core.store;

import dev.belay.core.value.Data;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last step of a key such as {@code order.picks.0}, and the entry that it steps into. */
final class PathStep {
  private record Taken(
      Object from, @Nullable Object to, @Nullable IllegalArgumentException refusal) {}

  private static final int MAX_STEPS = 64;
  private static final int MAX_LENGTH = 1024;

  final Entry base;
  private final String step;

  /** So that an unchanged value gives the same part, which its readers then convert once. */
  private volatile @Nullable Taken last;

  PathStep(Entry base, String step) {
    this.base = base;
    this.step = step;
  }

  /** Where a key's last step starts, or -1 if the key can only be a name. */
  static int lastDot(String key) {
    int dot = key.lastIndexOf('.');
    return dot > 0
            && dot < key.length() - 1
            && key.length() <= MAX_LENGTH
            && key.chars().filter(c -> c == '.').count() <= MAX_STEPS
        ? dot
        : -1;
  }

  /** Null while there is nothing to step into. */
  @SuppressWarnings("ReferenceEquality") // Comparing two large values would cost more.
  @Nullable Object take() {
    Object from = base.read();
    if (from == null) {
      return null;
    }
    Taken taken = last;
    if (taken == null || taken.from != from) {
      taken = stepInto(from);
      boolean mayChange =
          !(from instanceof Data)
              && (from instanceof Map || from instanceof Collection || from.getClass().isArray());
      last = mayChange ? null : taken;
    }
    if (taken.refusal != null) {
      throw taken.refusal;
    }
    return taken.to;
  }

  /** A refusal is kept too, since a monitor asks again in every tick. */
  private Taken stepInto(Object from) {
    try {
      return new Taken(from, base.owner.steps.into(from, step), null);
    } catch (IllegalArgumentException e) {
      return new Taken(from, null, e);
    }
  }
}
