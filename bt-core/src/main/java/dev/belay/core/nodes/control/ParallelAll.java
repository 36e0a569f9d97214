package dev.belay.core.nodes.control;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.List;

/** Ticks all children until all have finished. */
public final class ParallelAll extends ParallelBase {
  private static final Input<Integer> MAX_FAILURES =
      Port.input(
              "max_failures",
              Integer.class,
              "How many children must fail for the node to fail; -1 is all")
          .withDefault(1);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("ParallelAll", ParallelAll::new)
          .withDescription("Ticks all children until all have finished.")
          .withPorts(MAX_FAILURES);

  private ParallelAll(NodeConfig config) {
    super(config, List.of(MAX_FAILURES));
  }

  @Override
  protected Status tick() {
    int fatal = threshold(MAX_FAILURES, read(MAX_FAILURES));
    int running = 0;
    int skipped = 0;
    int failures = 0;
    markRunning();
    for (int i = 0; i < childCount(); i++) {
      Status result = childStatus(i).isCompleted() ? childStatus(i) : tickChild(i);
      running += result == Status.RUNNING ? 1 : 0;
      skipped += result == Status.SKIPPED ? 1 : 0;
      failures += result == Status.FAILURE ? 1 : 0;
    }
    if (skipped == childCount()) {
      return Status.SKIPPED;
    }
    if (running > 0) {
      return Status.RUNNING;
    }
    resetChildren();
    return Status.of(failures < fatal);
  }
}
