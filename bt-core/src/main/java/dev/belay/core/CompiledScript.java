package dev.belay.core;

import dev.belay.core.script.BoundScript;

/**
 * A script that {@link NodeConfig#compile} has bound to a node's blackboard. Use it in hooks. An
 * error in it is an {@link IllegalArgumentException}.
 */
public final class CompiledScript {
  private final BoundScript script;

  CompiledScript(BoundScript script) {
    this.script = script;
  }

  /** Runs the script for its effects. */
  public void run() {
    script.run();
  }

  /** Runs the script, and takes its last statement as true or false. */
  public boolean test() {
    return script.test();
  }

  /**
   * Runs the script, and takes its last statement as text, in which numbers have no trailing zeros.
   */
  public String text() {
    return script.text();
  }
}
