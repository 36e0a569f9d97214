package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Fails when its child ends. */
public final class ForceFailure extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("ForceFailure", ForceFailure::new)
          .withDescription("Fails when its child ends.");

  private ForceFailure(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Status result = tickChild();
    return result.isCompleted() ? Status.FAILURE : result;
  }
}
