package dev.belay.core;

import java.util.List;

/** Ticks its children until all have finished. */
final class ParallelAll extends ParallelBase {
  static final Input<Integer> MAX_FAILURES =
      Port.input("max_failures", Integer.class, "How many failures make it fail; -1 is all")
          .withDefault(1);

  ParallelAll(NodeConfig config) {
    super(config, List.of(MAX_FAILURES));
  }

  @Override
  protected Status tick() {
    int fatal = threshold(MAX_FAILURES, read(MAX_FAILURES));
    int running = 0;
    int skipped = 0;
    int failures = 0;
    markRunning();
    for (Node child : children) {
      Status result = child.isCompleted() ? child.status() : child.execute();
      running += result == Status.RUNNING ? 1 : 0;
      skipped += result == Status.SKIPPED ? 1 : 0;
      failures += result == Status.FAILURE ? 1 : 0;
    }
    if (skipped == children.length) {
      return Status.SKIPPED;
    }
    if (running > 0) {
      return Status.RUNNING;
    }
    resetChildren();
    return Status.of(failures < fatal);
  }
}
