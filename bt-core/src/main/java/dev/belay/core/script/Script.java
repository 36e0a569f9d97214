package dev.belay.core.script;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled script. It is immutable, and shared by the nodes that have the same source. */
public final class Script {
  /** How deeply an expression may nest. Each operator of a chain such as a + b + c is one level. */
  public static final int MAX_DEPTH = 256;

  /** How many characters a script may have. */
  public static final int MAX_LENGTH = 1 << 16;

  /** How many characters a text that a script joins may have. */
  static final int MAX_TEXT = 1 << 24;

  /** What a script needs from the tree that it is in. */
  public interface Environment {
    /** What a name stands for. It is asked once, when the script is bound. */
    Variable variable(String name);

    /** Text as a number: {@code true}, {@code false}, a script enum or digits; else null. */
    @Nullable Double numberOf(String text);

    /**
     * Reads a field or a numbered item; throws {@link IllegalArgumentException} if there is none.
     */
    Object field(Object value, String name);

    /**
     * How many items or keys a value has; throws {@link IllegalArgumentException} if it has none.
     */
    int size(Object value);
  }

  final String source;
  final Expr body;
  private final List<String> names;
  private final Set<String> created;

  Script(String source, List<Expr> statements, List<String> names, Set<String> created) {
    this.source = source;
    this.body = statements.size() == 1 ? statements.get(0) : new Expr.Statements(statements);
    this.names = List.copyOf(names);
    this.created = Set.copyOf(created);
  }

  /**
   * Compiles a script.
   *
   * @throws ScriptException for a syntax error, or past a limit
   */
  public static Script compile(String source) {
    if (source.length() > MAX_LENGTH) {
      throw new ScriptException(source, "longer than " + MAX_LENGTH + " characters", null);
    }
    return new Parser(source).parse();
  }

  /** Every name that the script mentions. */
  public List<String> names() {
    return names;
  }

  /** Whether the script has {@code name := ...}. */
  public boolean creates(String name) {
    return created.contains(name);
  }

  /** Resolves the names once, so that running looks nothing up. */
  public BoundScript bind(Environment environment) {
    Variable[] variables = new Variable[names.size()];
    Arrays.setAll(variables, index -> environment.variable(names.get(index)));
    return new BoundScript(this, environment, variables);
  }
}
