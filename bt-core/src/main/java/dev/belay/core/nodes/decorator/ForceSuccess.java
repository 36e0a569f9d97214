package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Succeeds when its child ends. */
public final class ForceSuccess extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("ForceSuccess", ForceSuccess::new)
          .withDescription("Succeeds when its child ends.");

  private ForceSuccess(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Status result = tickChild();
    return result.isCompleted() ? Status.SUCCESS : result;
  }
}
