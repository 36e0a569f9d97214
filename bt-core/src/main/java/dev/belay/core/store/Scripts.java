package dev.belay.core.store;

import dev.belay.core.script.BoundScript;
import dev.belay.core.script.Scalars;
import dev.belay.core.script.Script;
import dev.belay.core.script.ScriptException;
import dev.belay.core.script.Variable;
import dev.belay.core.text.Wording;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles one tree's scripts, each source once, and binds them to blackboards. */
public final class Scripts {
  private static final int MAX_CACHED = 10_000;

  /** Shared by all blackboards of the tree. */
  public final Steps steps;

  private final Map<String, Integer> enums;

  private final Map<String, Script> compiled = new HashMap<>();

  public Scripts(Map<String, Integer> enums, Steps steps) {
    this.enums = enums;
    this.steps = steps;
  }

  /** The number that text spells or names, with 1 and 0 for true and false; else null. */
  public @Nullable Double numberOf(String text) {
    Integer constant = enums.get(text);
    Object meaning = constant != null ? constant : Scalars.meaningOf(text);
    if (meaning instanceof Number number) {
      return number.doubleValue();
    }
    return meaning == null ? null : Scalars.toDouble(meaning);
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
      if (constant == null) {
        return new Key(name, blackboard.slot(name), this);
      }
      // An entry of no blackboard. With one class of variable, reading one is no virtual call.
      var entry = new Entry(blackboard, name, null);
      entry.seed(constant.doubleValue());
      return new Key(name, entry, this);
    }

    boolean isEnum(String name) {
      return enums.containsKey(name);
    }

    @Override
    public @Nullable Double numberOf(String text) {
      return Scripts.this.numberOf(text);
    }

    @Override
    public Object field(Object value, String name) {
      return steps.into(value, name);
    }

    @Override
    public int size(Object value) {
      return steps.size(value);
    }
  }

  private record Key(String name, Entry entry, Names names) implements Variable {
    @Override
    public @Nullable Object get() {
      Object value = entry.read();
      if (value == null && !entry.isDeclared()) {
        throw new IllegalArgumentException("there is no entry " + Wording.quote(name));
      }
      return value;
    }

    @Override
    public double peek() {
      return entry.number();
    }

    @Override
    public void prepare(boolean create) {
      if (names.isEnum(name)) {
        throw new IllegalArgumentException(name + " is an enum, and cannot be assigned");
      }
      if (entry.base() != null && entry.tryRead() != null) {
        throw new IllegalArgumentException(
            name + " is the path {" + entry.key + "}, which can only be read");
      }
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
}
