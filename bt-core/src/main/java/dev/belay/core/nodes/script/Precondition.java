package dev.belay.core.nodes.script;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Starts its child only if a script is true. */
public final class Precondition extends Decorator {
  private static final Input<String> IF =
      Port.input("if", String.class, "The script that must be true");

  private static final Input<Status> ELSE =
      Port.input("else", Status.class, "The status to return if the script is false")
          .withDefault(Status.FAILURE);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("Precondition", Precondition::new)
          .withDescription("Starts its child only if a script is true.")
          .withPorts(IF, ELSE);

  private final ScriptPort code;

  private Precondition(NodeConfig config) {
    super(config);
    code = new ScriptPort(config, IF);
  }

  @Override
  protected Status tick() {
    Status otherwise = read(ELSE);
    return childStatus() == Status.RUNNING || code.test() ? tickChild() : otherwise;
  }
}
