package dev.belay.core.nodes.blackboard;

import dev.belay.core.Leaf;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Succeeds if an entry was written since this node last looked. */
public final class WasEntryUpdated extends Leaf {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("WasEntryUpdated", WasEntryUpdated::new)
          .withDescription("Succeeds if an entry was written since this node last checked it.")
          .withPorts(EntryWatch.ENTRY);

  private final EntryWatch watch;

  private WasEntryUpdated(NodeConfig config) {
    super(config);
    watch = new EntryWatch(config);
  }

  @Override
  protected Status tick() {
    return Status.of(watch.changed());
  }

  @Override
  protected void remember(Memory memory) {
    watch.remember(memory);
  }
}
