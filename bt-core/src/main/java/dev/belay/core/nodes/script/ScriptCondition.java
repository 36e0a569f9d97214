package dev.belay.core.nodes.script;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Succeeds if a script is true. */
public final class ScriptCondition extends Leaf {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.condition("ScriptCondition", ScriptCondition::new)
          .withDescription("Succeeds if a script is true.")
          .withPorts(ScriptPort.CODE);

  private final ScriptPort code;

  private ScriptCondition(NodeConfig config) {
    super(config);
    code = new ScriptPort(config, ScriptPort.CODE);
  }

  @Override
  protected Status tick() {
    return Status.of(code.test());
  }
}
