package dev.belay.core.nodes.decorator;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Runs its child again while it fails. */
public final class RetryUntilSuccessful extends Rounds {
  private static final Input<Integer> ATTEMPTS =
      Port.input("num_attempts", Integer.class, "How often the child may be tried; -1 is for ever")
          .required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("RetryUntilSuccessful", config -> new RetryUntilSuccessful(config, true))
          .withDescription("Runs its child again while it fails.")
          .withPorts(ATTEMPTS);

  private RetryUntilSuccessful(NodeConfig config, boolean yields) {
    super(config, Status.FAILURE, ATTEMPTS, yields);
  }

  /** Version 3's, which goes round within one tick. */
  public static NodeType version3(String id) {
    return NodeType.decorator(id, config -> new RetryUntilSuccessful(config, false))
        .withDescription("Retries a child.")
        .withPorts(ATTEMPTS);
  }
}
