package dev.belay.core.nodes.decorator;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Runs its child again while it succeeds. */
public final class Repeat extends Rounds {
  private static final Input<Integer> CYCLES =
      Port.input(
              "num_cycles", Integer.class, "How many times the child must succeed; -1 is no limit")
          .required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("Repeat", config -> new Repeat(config, true))
          .withDescription("Runs its child again while it succeeds.")
          .withPorts(CYCLES);

  private Repeat(NodeConfig config, boolean yields) {
    super(config, Status.SUCCESS, CYCLES, yields);
  }

  /** The node of version 3, which repeats within one tick. */
  public static NodeType version3(String id) {
    return NodeType.decorator(id, config -> new Repeat(config, false))
        .withDescription("Repeats a child.")
        .withPorts(CYCLES);
  }
}
