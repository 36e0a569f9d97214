package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Swaps success and failure. */
public final class Inverter extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("Inverter", Inverter::new).withDescription("Swaps success and failure.");

  private Inverter(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Status result = tickChild();
    return result.isCompleted() ? Status.of(result == Status.FAILURE) : result;
  }
}
