package dev.belay.core;

import dev.belay.core.script.BoundScript;
import dev.belay.core.script.ScriptException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's pre- and postconditions. */
final class Conditions {
  static final List<String> NAMES =
      List.of(
          "_failureIf",
          "_successIf",
          "_skipIf",
          "_while",
          "_onSuccess",
          "_onFailure",
          "_post",
          "_onHalted");

  private final @Nullable BoundScript failureIf;
  private final @Nullable BoundScript successIf;
  private final @Nullable BoundScript skipIf;
  private final @Nullable BoundScript whileTrue;
  private final @Nullable BoundScript onSuccess;
  private final @Nullable BoundScript onFailure;
  private final @Nullable BoundScript post;
  private final @Nullable BoundScript onHalted;

  private Conditions(NodeConfig node) {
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
    NodeSpec spec = node.spec();
    for (int i = 0; i < spec.attributeCount(); i++) {
      if (spec.attributeName(i).startsWith("_") && NAMES.contains(spec.attributeName(i))) {
        return new Conditions(node);
      }
    }
    return null;
  }

  private static @Nullable BoundScript compile(NodeConfig node, String name) {
    String source = node.attribute(name).orElse("");
    try {
      return source.isEmpty() ? null : node.engine().scripts.bind(source, node);
    } catch (ScriptException e) {
      node.subtree()
          .context
          .report(Diagnostic.Severity.FATAL, node.spec(), name + ": " + e.getMessage(), "");
      return null;
    }
  }

  /** What a node that is not running returns instead of being ticked, or null. */
  @Nullable Status before() {
    if (failureIf != null && failureIf.test()) {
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

  private static void run(@Nullable BoundScript script) {
    if (script != null) {
      script.run();
    }
  }
}
