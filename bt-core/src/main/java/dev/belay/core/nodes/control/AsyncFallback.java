package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A Fallback that yields between children. */
public final class AsyncFallback extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("AsyncFallback", AsyncFallback::new)
          .withDescription("A Fallback that returns RUNNING between its children.");

  private AsyncFallback(NodeConfig config) {
    super(config, Status.FAILURE, /* yields= */ true, Rewind.ON_END_OR_HALT);
  }
}
