package dev.belay.core.nodes.blackboard;

import dev.belay.core.Decorator;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Waits until an entry is written. */
public final class WaitValueUpdate extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("WaitValueUpdate", WaitValueUpdate::new)
          .withDescription("Waits until an entry is written.")
          .withPorts(EntryWatch.ENTRY);

  private final EntryWatch watch;

  private WaitValueUpdate(NodeConfig config) {
    super(config);
    watch = new EntryWatch(config);
  }

  @Override
  protected Status tick() {
    return childStatus() == Status.RUNNING || watch.changed() ? tickChild() : Status.RUNNING;
  }

  @Override
  protected void remember(Memory memory) {
    watch.remember(memory);
  }
}
