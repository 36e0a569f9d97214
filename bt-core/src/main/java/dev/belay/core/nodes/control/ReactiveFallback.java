package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A Fallback that starts at its first child on every tick. */
public final class ReactiveFallback extends Reactive {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("ReactiveFallback", ReactiveFallback::new)
          .withDescription("A Fallback that starts at its first child on every tick.");

  private ReactiveFallback(NodeConfig config) {
    super(config, Status.FAILURE);
  }
}
