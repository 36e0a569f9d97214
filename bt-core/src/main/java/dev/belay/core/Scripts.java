package dev.belay.core;

import dev.belay.core.script.BoundScript;
import dev.belay.core.script.Script;
import dev.belay.core.script.ScriptException;
import dev.belay.core.script.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles one tree's scripts, each source once, and binds them to blackboards. */
final class Scripts {
  private static final int MAX_CACHED = 10_000;

  private final Map<String, Integer> enums;
  private final Fields fields;
  private final Map<String, Script> compiled = new HashMap<>();

  Scripts(Map<String, Integer> enums, List<FieldReader> fieldReaders) {
    this.enums = enums;
    this.fields = new Fields(fieldReaders);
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
      return fields.read(value, name);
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
