package dev.belay.core;

import dev.belay.core.script.BoundScript;
import dev.belay.core.script.Scalars;
import dev.belay.core.script.Script;
import dev.belay.core.script.ScriptException;
import dev.belay.core.script.Variable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles one tree's scripts, each source once, and binds them to blackboards. */
final class Scripts {
  private static final int MAX_CACHED = 10_000;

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

  private final Map<String, Integer> enums;
  private final List<FieldReader> fieldReaders;
  private final Map<String, Script> compiled = new HashMap<>();

  Scripts(Map<String, Integer> enums, List<FieldReader> fieldReaders) {
    this.enums = enums;
    this.fieldReaders = fieldReaders;
  }

  @Nullable Integer constant(String name) {
    return enums.get(name);
  }

  /**
   * Compiles a script of that node.
   *
   * @throws ScriptException for a syntax error
   */
  BoundScript bind(String source, NodeConfig node) {
    if (compiled.size() > MAX_CACHED) {
      compiled.clear();
    }
    Script script = compiled.computeIfAbsent(source, Script::compile);
    Blackboard blackboard = node.blackboard();
    for (String name : script.names()) {
      if (script.creates(name)) {
        node.subtree().context.noteWrite(blackboard.slot(name));
      } else if (!enums.containsKey(name)) {
        node.subtree().context.noteRead(blackboard.slot(name), node.spec());
      }
    }
    return script.bind(new Scope(blackboard));
  }

  private Object readField(Object value, String name) {
    for (FieldReader reader : fieldReaders) {
      Object field = reader.read(value, name);
      if (field != null) {
        return field;
      }
    }
    Object field = null;
    Collection<String> known = List.of();
    if (value instanceof Map<?, ?> map) {
      field = map.get(name);
      known = field != null ? known : map.keySet().stream().map(String::valueOf).toList();
    } else if (value instanceof Record) {
      Map<String, Method> accessors = ACCESSORS.get(value.getClass());
      field = readComponent(value, accessors, name);
      known = accessors.keySet();
    }
    if (field == null) {
      String hint = Messages.didYouMean(name, known, "");
      throw new IllegalArgumentException(
          Scalars.describe(value)
              + " has no field "
              + Messages.quote(name)
              + (hint.isEmpty() ? "" : "; " + hint));
    }
    return field;
  }

  private static @Nullable Object readComponent(
      Object value, Map<String, Method> accessors, String name) {
    Method accessor = accessors.get(name);
    if (accessor == null) {
      // Where the underscores went is lost in a name such as pose2d.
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
      throw new IllegalArgumentException("cannot read the field " + Messages.quote(name), e);
    }
  }

  private static String snakeCase(String name) {
    return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }

  /** The names that one script sees. */
  private final class Scope implements Script.Environment {
    private final Blackboard blackboard;

    Scope(Blackboard blackboard) {
      this.blackboard = blackboard;
    }

    @Override
    public Variable variable(String name) {
      Integer constant = enums.get(name);
      return constant != null
          ? new Constant(name, constant.doubleValue())
          : new Key(name, blackboard.slot(name), this);
    }

    @Override
    public double numberOf(String text) {
      if (text.equals("true") || text.equals("false")) {
        return text.equals("true") ? 1 : 0;
      }
      Integer constant = enums.get(text);
      return constant != null ? constant : blackboard.conversions.convert(text, Double.class);
    }

    @Override
    public Object field(Object value, String name) {
      return readField(value, name);
    }
  }

  private record Key(String name, Entry entry, Scope scope) implements Variable {
    @Override
    public @Nullable Object get() {
      Object value = entry.value();
      if (value == null && !entry.isDeclared()) {
        throw new IllegalArgumentException("there is no entry " + Messages.quote(name));
      }
      return value;
    }

    @Override
    public void prepare(boolean create) {
      if (!entry.isDeclared()) {
        if (!create) {
          throw new IllegalArgumentException(
              "there is no entry " + Messages.quote(name) + "; create it with :=");
        }
        entry.live().declare(null);
      }
    }

    @Override
    public Object assign(Object value) {
      return entry.live().assign(value, scope);
    }
  }

  private record Constant(String name, Double value) implements Variable {
    @Override
    public Object get() {
      return value;
    }

    @Override
    public void prepare(boolean create) {}

    @Override
    public Object assign(Object next) {
      throw new IllegalArgumentException(name + " is an enum, and cannot be assigned");
    }
  }
}
