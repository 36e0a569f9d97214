package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** An IfThenElse that tests its condition on every tick. */
public final class WhileDoElse extends Branches {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("WhileDoElse", WhileDoElse::new)
          .withDescription("An IfThenElse that tests its condition on every tick.");

  private WhileDoElse(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    Status condition = tickCondition();
    if (condition == Status.RUNNING) {
      // No branch is ticked meanwhile. A branch that is only between two children may keep its
      // progress.
      for (int i = 1; i < childCount(); i++) {
        if (isChildAtWork(i)) {
          resetChild(i, "the condition is running");
        }
      }
      return condition;
    }
    int branch = condition == Status.SUCCESS ? 1 : 2;
    resetChildrenExcept(branch, "the condition changed");
    return tickBranch(branch);
  }
}
