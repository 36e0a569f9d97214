package dev.belay.core.script;

/** A script whose names are resolved. Running it throws {@link ScriptException} on an error. */
public final class BoundScript {
  final Script.Environment environment;
  final Variable[] variables;

  /** Whether it is making text for a person. */
  boolean inWords;

  private final Script script;
  private final Expr body;

  BoundScript(Script script, Script.Environment environment, Variable[] variables) {
    this.script = script;
    this.body = script.body;
    this.environment = environment;
    this.variables = variables;
  }

  /** Runs the script for its effects. */
  public void run() {
    try {
      body.evaluate(this);
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  /** Runs the script, and takes its last statement as true or false. */
  public boolean test() {
    try {
      return body.test(this);
    } catch (IllegalArgumentException e) {
      throw failure(e);
    }
  }

  /** Runs the script, and takes its last statement as text for a person. */
  public String text() {
    inWords = true;
    try {
      return Scalars.toWords(Expr.present(body.evaluate(this)));
    } catch (IllegalArgumentException e) {
      throw failure(e);
    } finally {
      inWords = false;
    }
  }

  private ScriptException failure(IllegalArgumentException cause) {
    return new ScriptException(script.source, String.valueOf(cause.getMessage()), cause);
  }
}
