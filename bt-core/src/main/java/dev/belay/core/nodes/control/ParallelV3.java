package dev.belay.core.nodes.control;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.List;

/** Version 3's Parallel, which counts its finished children afresh on each tick, in order. */
public final class ParallelV3 extends ParallelBase {
  private static final Input<Integer> SUCCESS =
      Port.input("success_threshold", Integer.class, "How many children must succeed; -1 is all");
  private static final Input<Integer> OLDEST_SUCCESS =
      Port.input("threshold", Integer.class, "An older name of success_threshold");
  private static final Input<Integer> FAILURE =
      Port.input("failure_threshold", Integer.class, "How many failures end it").withDefault(1);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("Parallel", ParallelV3::new)
          .withDescription("Ticks all children.")
          .withPorts(SUCCESS, OLDEST_SUCCESS, FAILURE, HALT_ORDER);

  private final Input<Integer> successPort;
  private final boolean countsFailures;

  private ParallelV3(NodeConfig config) {
    super(config, List.of(SUCCESS, OLDEST_SUCCESS, FAILURE));
    successPort = config.isGiven(OLDEST_SUCCESS) ? OLDEST_SUCCESS : SUCCESS;
    // The releases that had "threshold" failed only when success was out of reach.
    countsFailures = !config.isGiven(OLDEST_SUCCESS) || config.isGiven(FAILURE);
    if (!config.isGiven(successPort)) {
      config.reportError(
          "the port \"success_threshold\" is missing, which version 3 requires",
          "add it, or add BTCPP_format=\"4\" to <root>");
    }
  }

  @Override
  protected Status tick() {
    int needed = threshold(successPort, read(successPort));
    int fatal = countsFailures ? threshold(FAILURE, read(FAILURE)) : -1;
    int successes = 0;
    int failures = 0;
    markRunning();
    for (int i = 0; i < childCount(); i++) {
      Status result = childStatus(i).isCompleted() ? childStatus(i) : tickChild(i);
      if (result == Status.SUCCESS && ++successes == needed) {
        resetChildren("success_threshold reached");
        return result;
      }
      if (result == Status.FAILURE && (++failures == fatal || failures > childCount() - needed)) {
        resetChildren(
            failures == fatal ? "failure_threshold reached" : "success_threshold out of reach");
        return result;
      }
    }
    return Status.RUNNING;
  }
}
