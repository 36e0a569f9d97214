package dev.belay.core.nodes.control;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** A Sequence that starts at its first child on every tick. */
public final class ReactiveSequence extends Reactive {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("ReactiveSequence", ReactiveSequence::new)
          .withDescription("A Sequence that starts at its first child on every tick.");

  private ReactiveSequence(NodeConfig config) {
    super(config, Status.SUCCESS);
  }
}
