package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A Sequence that yields between children. */
public final class AsyncSequence extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("AsyncSequence", AsyncSequence::new)
          .withDescription("A Sequence that returns RUNNING between its children.");

  private AsyncSequence(NodeConfig config) {
    super(config, Status.SUCCESS, /* yields= */ true, Rewind.ON_END_OR_HALT);
  }
}
