package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Starts its child again on the tick after each failure, until it succeeds. */
public final class WaitUntil extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("WaitUntil", WaitUntil::new)
          .withDescription("Is RUNNING until its child succeeds.");

  private WaitUntil(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    // A skipped condition has not been met, so what waits for it must not go on.
    Status result = tickChild();
    if (result == Status.FAILURE || result == Status.SKIPPED) {
      restBeforeNextTick();
    }
    return result == Status.SUCCESS ? result : Status.RUNNING;
  }

  @Override
  protected void remember(Memory memory) {}
}
