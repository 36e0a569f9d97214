package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs its child to one result, and then fails until it is reset. */
public final class SingleTrigger extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("SingleTrigger", SingleTrigger::new)
          .withDescription("Runs its child once, and fails from then on");

  private SingleTrigger(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    boolean spent = status().isCompleted();
    markRunning();
    return spent ? Status.FAILURE : tickChild();
  }

  @Override
  protected void remember(Memory memory) {}
}
