package dev.belay.core.value;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@link Data} that is a map. */
final class DataMap extends AbstractMap<String, @Nullable Object> implements Data {
  final Map<String, @Nullable Object> written;

  DataMap(Map<String, ? extends @Nullable Object> fields) {
    written = new LinkedHashMap<>(fields);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Object value = written.get(key);
    return value instanceof Bare bare ? bare.text() : value;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return written.containsKey(key);
  }

  @Override
  public int size() {
    return written.size();
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    written.keySet().forEach(key -> shown.put(key, get(key)));
    return Collections.unmodifiableSet(Collections.unmodifiableMap(shown).entrySet());
  }

  @Override
  public boolean isBare(Object key) {
    return written.get(key) instanceof Bare;
  }

  @Override
  public String toString() {
    return DataJson.of(this);
  }
}
