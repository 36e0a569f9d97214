package dev.belay.core;

import dev.belay.core.load.Level;
import dev.belay.core.script.ScriptException;
import dev.belay.core.text.Wording;
import org.jspecify.annotations.Nullable;

/** A node's pre- and postconditions. */
final class Conditions {
  private final NodeConfig node;
  private final String failureIfHolds;
  private final @Nullable CompiledScript failureIf;
  private final @Nullable CompiledScript successIf;
  private final @Nullable CompiledScript skipIf;
  private final @Nullable CompiledScript whileTrue;
  private final @Nullable CompiledScript onSuccess;
  private final @Nullable CompiledScript onFailure;
  private final @Nullable CompiledScript post;
  private final @Nullable CompiledScript onHalted;

  private Conditions(NodeConfig node) {
    this.node = node;
    failureIfHolds =
        node.attribute("_failureIf")
            .map(code -> "_failureIf " + Wording.quote(code) + " is true")
            .orElse("");
    failureIf = compile(node, "_failureIf");
    successIf = compile(node, "_successIf");
    skipIf = compile(node, "_skipIf");
    whileTrue = compile(node, "_while");
    onSuccess = compile(node, "_onSuccess");
    onFailure = compile(node, "_onFailure");
    post = compile(node, "_post");
    onHalted = compile(node, "_onHalted");
  }

  /** Null if the node has none. Syntax errors are reported. */
  static @Nullable Conditions of(NodeConfig node) {
    return node.conditions().isEmpty() ? null : new Conditions(node);
  }

  private static @Nullable CompiledScript compile(NodeConfig node, String name) {
    String source = node.attribute(name).orElse("");
    try {
      return source.isEmpty() ? null : node.compile(source);
    } catch (ScriptException e) {
      node.subtree().context.report(Level.FATAL, node.spec(), name + ": " + e.getMessage(), "");
      return null;
    }
  }

  /** What a node that is not running returns instead of being ticked, or null. */
  @Nullable Status before() {
    if (failureIf != null && failureIf.test()) {
      node.explainFailure("", failureIfHolds);
      return Status.FAILURE;
    }
    if (successIf != null && successIf.test()) {
      return Status.SUCCESS;
    }
    return (skipIf != null && skipIf.test()) || mustStop() ? Status.SKIPPED : null;
  }

  boolean mustStop() {
    return whileTrue != null && !whileTrue.test();
  }

  void after(Status result) {
    if (result.isCompleted()) {
      run(result == Status.SUCCESS ? onSuccess : onFailure);
      run(post);
    }
  }

  void halted() {
    run(onHalted);
  }

  private static void run(@Nullable CompiledScript script) {
    if (script != null) {
      script.run();
    }
  }
}
