package dev.belay.core.script;

import org.jspecify.annotations.Nullable;

/** A script whose names are resolved. Running it throws {@link ScriptException} on an error. */
public final class BoundScript {
  /** Returned by an expression whose value is in {@link #real}, which spares boxing it. */
  static final Object REAL = new Object();

  final Script.Environment environment;
  final Variable[] variables;
  double real;
  private final Script script;
  private final Expr[] statements;

  BoundScript(Script script, Script.Environment environment, Variable[] variables) {
    this.script = script;
    this.statements = script.statements;
    this.environment = environment;
    this.variables = variables;
  }

  /** Runs the script for its effects. */
  public void run() {
    try {
      evaluate();
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  /** Runs the script, and takes its last statement as true or false. */
  public boolean test() {
    try {
      Object result = evaluate();
      return Expr.truth(result, real);
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  private @Nullable Object evaluate() {
    Object result = null;
    for (Expr statement : statements) {
      result = statement.evaluate(this);
    }
    return result;
  }

  private ScriptException failure(IllegalArgumentException cause) {
    return new ScriptException(script.source, String.valueOf(cause.getMessage()), cause);
  }

  Object result(double value) {
    real = value;
    return REAL;
  }
}
