package dev.belay.core.nodes.script;

import dev.belay.core.CompiledScript;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs a script. */
public final class Script extends Leaf {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("Script", Script::new)
          .withDescription("Runs a script.")
          .withPorts(ScriptPort.CODE);

  private final ScriptPort code;

  private Script(NodeConfig config) {
    super(config);
    code = new ScriptPort(config, ScriptPort.CODE);
  }

  @Override
  protected Status tick() {
    CompiledScript script = code.current();
    if (script != null) {
      script.run();
    }
    return Status.SUCCESS;
  }
}
