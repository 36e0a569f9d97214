package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs its children in turn, until one succeeds. */
public final class Fallback extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("Fallback", Fallback::new)
          .withDescription("Runs its children in turn, until one succeeds.");

  private Fallback(NodeConfig config) {
    super(config, Status.FAILURE, /* yields= */ false, Rewind.ON_END_OR_HALT);
  }
}
