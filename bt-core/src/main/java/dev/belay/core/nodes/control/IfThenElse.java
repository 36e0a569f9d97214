package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs the second child if the first succeeds, else the third. */
public final class IfThenElse extends Branches {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("IfThenElse", IfThenElse::new)
          .withDescription("Runs the second child if the first succeeds, else the third.");

  private IfThenElse(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    Status condition = childStatus(0).isCompleted() ? childStatus(0) : tickCondition();
    return condition == Status.RUNNING
        ? condition
        : tickBranch(condition == Status.SUCCESS ? 1 : 2);
  }
}
