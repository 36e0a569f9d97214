package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.Objects;

/** Remembers its child's result for as long as the tree lives. */
public final class RunOnce extends Decorator {
  private static final Input<Boolean> THEN_SKIP =
      Port.input(
              "then_skip",
              Boolean.class,
              "If true, later ticks are skipped. If false, they repeat the first result")
          .withDefault(true);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("RunOnce", RunOnce::new)
          .withDescription("Runs its child to its end only once.")
          .withPorts(THEN_SKIP);

  private Status result = Status.IDLE;

  private RunOnce(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    if (result.isCompleted()) {
      return Objects.equals(config().tryRead(THEN_SKIP), false) ? result : Status.SKIPPED;
    }
    markRunning();
    result = tickChild();
    return result;
  }

  @Override
  protected void remember(Memory memory) {
    result = memory.keep("result", result);
  }
}
