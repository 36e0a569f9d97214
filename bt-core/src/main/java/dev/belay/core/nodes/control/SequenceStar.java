package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Version 3: SequenceWithMemory, but a halt resets it to its first child. */
public final class SequenceStar extends Series {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("SequenceStar", SequenceStar::new)
          .withDescription("SequenceWithMemory, but a halt resets it to its first child.");

  private SequenceStar(NodeConfig config) {
    super(config, Status.SUCCESS, /* yields= */ false, Rewind.ON_HALT);
  }
}
