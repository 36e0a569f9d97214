package dev.belay.core.store;

import dev.belay.core.script.BoundScript;
import dev.belay.core.script.Scalars;
import dev.belay.core.script.Script;
import dev.belay.core.script.ScriptException;
import dev.belay.core.script.Variable;
import dev.belay.core.text.Wording;
import dev.belay.core.value.FieldReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles one tree's scripts, each source once, and binds them to blackboards. */
public final class Scripts {
  private static final int MAX_CACHED = 10_000;

  private final Map<String, Integer> enums;
  private final Fields fields;
  private final Map<String, Script> compiled = new HashMap<>();

  public Scripts(Map<String, Integer> enums, List<FieldReader> fieldReaders) {
    this.enums = enums;
    this.fields = new Fields(fieldReaders);
  }

  /** The number that text spells or names; NaN if there is none. */
  public double numberOf(String text) {
    Number constant = enums.get(text);
    Number number = constant != null ? constant : Scalars.numberIn(text);
    return number == null ? Double.NaN : number.doubleValue();
  }

  /**
   * Compiles a script, and tells which keys it reads and which it creates.
   *
   * @throws ScriptException for a syntax error
   */
  public BoundScript bind(
      String source, Scope blackboard, Consumer<String> reads, Consumer<String> creates) {
    if (compiled.size() > MAX_CACHED) {
      compiled.clear();
    }
    Script script = compiled.computeIfAbsent(source, Script::compile);

    for (String name : script.names()) {
      if (script.creates(name)) {
        creates.accept(name);
      } else if (!enums.containsKey(name)) {
        reads.accept(name);
      }
    }
    return script.bind(new Names(blackboard));
  }

  /** The names that one script sees. */
  private final class Names implements Script.Environment {
    private final Scope blackboard;

    Names(Scope blackboard) {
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
      return constant != null ? constant : blackboard.converters.convert(text, Double.class);
    }

    @Override
    public Object field(Object value, String name) {
      return fields.read(value, name);
    }
  }

  private record Key(String name, Entry entry, Names names) implements Variable {
    @Override
    public @Nullable Object get() {
      Object value = entry.value();
      if (value == null && !entry.isDeclared()) {
        throw new IllegalArgumentException("there is no entry " + Wording.quote(name));
      }
      return value;
    }

    @Override
    public void prepare(boolean create) {
      if (!entry.isDeclared()) {
        if (!create) {
          throw new IllegalArgumentException(
              "there is no entry " + Wording.quote(name) + "; create it with :=");
        }
        entry.live().declare(null);
      }
    }

    @Override
    public Object assign(Object value) {
      return entry.live().assign(value, names);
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
