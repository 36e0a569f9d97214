package dev.belay.core.nodes.blackboard;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Removes an entry. */
public final class UnsetBlackboard extends Leaf {
  private static final Input<String> KEY =
      Port.input("key", String.class, "The key to remove, without braces").required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("UnsetBlackboard", UnsetBlackboard::new)
          .withDescription("Removes an entry.")
          .withPorts(KEY);

  private UnsetBlackboard(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    blackboard().unset(read(KEY));
    return Status.SUCCESS;
  }
}
