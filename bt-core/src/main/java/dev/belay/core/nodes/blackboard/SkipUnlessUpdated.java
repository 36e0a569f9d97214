package dev.belay.core.nodes.blackboard;

import dev.belay.core.Decorator;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Is skipped unless an entry was written. */
public final class SkipUnlessUpdated extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("SkipUnlessUpdated", SkipUnlessUpdated::new)
          .withDescription("Runs its child if an entry was written, and is skipped otherwise.")
          .withPorts(EntryWatch.ENTRY);

  private final EntryWatch watch;

  private SkipUnlessUpdated(NodeConfig config) {
    super(config);
    watch = new EntryWatch(config);
  }

  @Override
  protected Status tick() {
    return childStatus() == Status.RUNNING || watch.changed() ? tickChild() : Status.SKIPPED;
  }

  @Override
  protected void remember(Memory memory) {
    watch.remember(memory);
  }
}
