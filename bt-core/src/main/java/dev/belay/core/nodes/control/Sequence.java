package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Runs its children in turn, until one fails. */
public final class Sequence extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("Sequence", Sequence::new)
          .withDescription("Runs its children in turn, until one fails.");

  private Sequence(NodeConfig config) {
    super(config, Status.SUCCESS, /* yields= */ false, Rewind.ON_END_OR_HALT);
  }
}
