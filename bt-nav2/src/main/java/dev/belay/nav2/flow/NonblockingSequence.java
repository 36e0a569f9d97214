package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Ticks all its children in each tick, until one fails or all have succeeded. */
public final class NonblockingSequence extends Control {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("NonblockingSequence", NonblockingSequence::new)
          .withDescription(
              "A sequence that also ticks the later children while an earlier one runs");

  private NonblockingSequence(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Status result = Status.SKIPPED;
    for (int i = 0; i < childCount(); i++) {
      Status status = tickChild(i);
      if (status == Status.FAILURE) {
        resetChildren("a child failed");
        return status;
      }
      if (status != Status.SKIPPED && result != Status.RUNNING) {
        result = status;
      }
    }
    if (result != Status.RUNNING) {
      resetChildren();
    }
    return result;
  }

  @Override
  public boolean runsChildrenTogether() {
    return true;
  }

  @Override
  protected void remember(Memory memory) {}
}
