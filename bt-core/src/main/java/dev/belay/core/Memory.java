package dev.belay.core;

import dev.belay.core.value.Converter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a node needs in order to continue from a checkpoint, in another process. The same calls save
 * and restore: {@code count = memory.keep("count", count)}. Each returns what it was given while
 * the progress is being saved, and the saved value while it is being restored.
 */
public final class Memory {
  private final Converter converter;
  private final Map<String, Object> values;
  private final boolean restores;

  Memory(Node node, Map<String, Object> values, boolean restores) {
    this.converter = node.config.converter();
    this.values = values;
    this.restores = restores;
  }

  /** Saves or restores a count or an index. */
  public int keep(String name, int value) {
    return Objects.requireNonNullElse(keep(name, value, Integer.class), value);
  }

  /** Saves or restores a whole number. */
  public long keep(String name, long value) {
    return Objects.requireNonNullElse(keep(name, value, Long.class), value);
  }

  /** Saves or restores a real number. */
  public double keep(String name, double value) {
    return Objects.requireNonNullElse(keep(name, value, Double.class), value);
  }

  /** Saves or restores a flag. */
  public boolean keep(String name, boolean value) {
    return Objects.requireNonNullElse(keep(name, value, Boolean.class), value);
  }

  /** Saves or restores a constant, by its name. */
  public <E extends Enum<E>> E keep(String name, E value) {
    return Objects.requireNonNullElse(keep(name, value, value.getDeclaringClass()), value);
  }

  /** Any immutable value that could be saved on the blackboard, such as text or a message. */
  public <T> @Nullable T keep(String name, @Nullable T value, Class<T> type) {
    if (restores) {
      Object saved = values.get(name);
      return saved == null ? null : converter.convert(saved, type);
    }
    if (value != null) {
      values.put(name, value instanceof Enum<?> constant ? constant.name() : value);
    }
    return value;
  }

  /** The time that a timer has left. */
  public void keep(String name, Countdown timer) {
    long left = keep(name, timer.left());
    if (restores) {
      timer.restore(left);
    }
  }

  /** A list of values. */
  public <E> List<E> keepList(String name, List<E> items, Class<E> element) {
    if (restores) {
      return converter.convertList(values.getOrDefault(name, List.of()), element);
    }
    values.put(name, List.copyOf(items));
    return items;
  }
}
