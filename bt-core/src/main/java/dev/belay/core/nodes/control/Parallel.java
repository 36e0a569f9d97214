package dev.belay.core.nodes.control;

import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.List;

/** Ticks its unfinished children in turn, and ends as soon as its result is certain. */
public final class Parallel extends ParallelBase {
  private static final Input<Integer> SUCCESS_COUNT =
      Port.input("success_count", Integer.class, "How many children must succeed; -1 is all")
          .withDefault(-1);
  private static final Input<Integer> FAILURE_COUNT =
      Port.input(
              "failure_count",
              Integer.class,
              "How many children must fail to end the node; -1 is all")
          .withDefault(1);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("Parallel", Parallel::new)
          .withDescription(
              "Ticks all children. When its result is certain, it halts those that still run.")
          .withPorts(SUCCESS_COUNT, FAILURE_COUNT, HALT_ORDER);

  private int successes;
  private int failures;

  private Parallel(NodeConfig config) {
    super(config, List.of(SUCCESS_COUNT, FAILURE_COUNT));
  }

  @Override
  protected Status tick() {
    int successCount = read(SUCCESS_COUNT);
    int needed = threshold(SUCCESS_COUNT, successCount);
    int fatal = threshold(FAILURE_COUNT, read(FAILURE_COUNT));
    int skipped = 0;
    markRunning();
    for (int i = 0; i < childCount(); i++) {
      if (!childStatus(i).isCompleted()) {
        Status result = tickChild(i);
        if (result == Status.RUNNING && i > 0) {
          continue;
        }
        successes += result == Status.SUCCESS ? 1 : 0;
        failures += result == Status.FAILURE ? 1 : 0;
        skipped += result == Status.SKIPPED ? 1 : 0;
      }
      if (successes + (successCount < 0 ? skipped : 0) >= needed) {
        return end(Status.SUCCESS, "success_count reached");
      }
      if (failures == fatal) {
        return end(Status.FAILURE, "failure_count reached");
      }
      if (childCount() - failures < needed) {
        return end(Status.FAILURE, "success_count out of reach");
      }
    }
    return skipped == childCount() ? Status.SKIPPED : Status.RUNNING;
  }

  private Status end(Status result, String rule) {
    onReset();
    resetChildren(rule);
    return result;
  }

  @Override
  protected void onReset() {
    successes = 0;
    failures = 0;
  }

  @Override
  protected void remember(Memory memory) {
    successes = memory.keep("successes", successes);
    failures = memory.keep("failures", failures);
  }
}
