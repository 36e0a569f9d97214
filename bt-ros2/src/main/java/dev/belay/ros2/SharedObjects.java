package dev.belay.ros2;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A context's one object of each class. Thread-safe. */
final class SharedObjects {
  private final Map<Class<?>, AtomicReference<@Nullable Object>> slots = new ConcurrentHashMap<>();

  <T> T get(Class<T> type, Supplier<T> first) {
    AtomicReference<@Nullable Object> slot =
        slots.computeIfAbsent(type, unused -> new AtomicReference<>());
    // Not within computeIfAbsent, since the supplier may ask for another shared object.
    synchronized (slot) {
      Object value = slot.get();
      if (value == null) {
        value = first.get();
        slot.set(value);
      }
      return type.cast(value);
    }
  }
}
