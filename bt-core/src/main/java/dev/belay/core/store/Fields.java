package dev.belay.core.store;

import dev.belay.core.script.Scalars;
import dev.belay.core.text.Wording;
import dev.belay.core.value.FieldReader;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code value.name} for scripts: by the registered readers, or from a map or a record. */
record Fields(List<FieldReader> readers) {
  private static final ClassValue<Map<String, Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> accessors = new HashMap<>();
          for (RecordComponent component : type.getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.trySetAccessible();
            accessors.put(component.getName(), accessor);
            accessors.putIfAbsent(snakeCase(component.getName()), accessor);
          }
          return accessors;
        }
      };

  /** Throws {@link IllegalArgumentException} if the value has no such field. */
  Object read(Object value, String name) {
    for (FieldReader reader : readers) {
      Object field = reader.read(value, name);
      if (field != null) {
        return field;
      }
    }
    Object field = null;
    Collection<String> known = List.of();
    if (value instanceof Map<?, ?> map) {
      field = map.get(name);
      if (field == null && map.containsKey(name)) {
        throw new IllegalArgumentException("the field " + Wording.quote(name) + " has no value");
      }
      known = field != null ? known : map.keySet().stream().map(String::valueOf).toList();
    } else if (value instanceof Record) {
      Map<String, Method> accessors = ACCESSORS.get(value.getClass());
      field = readComponent(value, accessors, name);
      known = accessors.keySet();
    }
    if (field == null) {
      String hint = Wording.didYouMean(name, known, "");
      throw new IllegalArgumentException(
          Scalars.describe(value)
              + " has no field "
              + Wording.quote(name)
              + (hint.isEmpty() ? "" : "; " + hint));
    }
    return field;
  }

  private static @Nullable Object readComponent(
      Object value, Map<String, Method> accessors, String name) {
    Method accessor = accessors.get(name);
    if (accessor == null) {
      // A name such as pose2d no longer shows where the underscores were.
      String bare = name.replace("_", "");
      accessor =
          accessors.values().stream()
              .filter(method -> method.getName().replace("_", "").equalsIgnoreCase(bare))
              .findFirst()
              .orElse(null);
    }
    try {
      return accessor == null ? null : accessor.invoke(value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot read the field " + Wording.quote(name), e);
    }
  }

  private static String snakeCase(String name) {
    return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }
}
