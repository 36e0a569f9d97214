package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A Sequence that resumes at the child that failed or was halted. */
public final class SequenceWithMemory extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("SequenceWithMemory", SequenceWithMemory::new)
          .withDescription("A Sequence that resumes at the child that failed or was halted.");

  private SequenceWithMemory(NodeConfig config) {
    super(config, Status.SUCCESS, /* yields= */ true, Rewind.NEVER);
  }
}
