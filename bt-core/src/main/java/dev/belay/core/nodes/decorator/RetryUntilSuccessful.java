package dev.belay.core.nodes.decorator;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Runs its child again while it fails. */
public final class RetryUntilSuccessful extends Rounds {
  private static final Input<Integer> ATTEMPTS =
      Port.input(
              "num_attempts",
              Integer.class,
              "How many times the child may be tried; -1 is no limit")
          .required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("RetryUntilSuccessful", config -> new RetryUntilSuccessful(config, true))
          .withDescription("Runs its child again while it fails.")
          .withPorts(ATTEMPTS);

  private RetryUntilSuccessful(NodeConfig config, boolean yields) {
    super(config, Status.FAILURE, ATTEMPTS, yields);
  }

  /** The node of version 3, which retries within one tick. */
  public static NodeType version3(String id) {
    return NodeType.decorator(id, config -> new RetryUntilSuccessful(config, false))
        .withDescription("Retries a child.")
        .withPorts(ATTEMPTS);
  }
}
