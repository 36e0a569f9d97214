package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs its child again and again, until it fails. */
public final class KeepRunningUntilFailure extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("KeepRunningUntilFailure", KeepRunningUntilFailure::new)
          .withDescription("Runs its child again and again, until it fails.");

  private KeepRunningUntilFailure(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    return tickChild() == Status.FAILURE ? Status.FAILURE : Status.RUNNING;
  }
}
