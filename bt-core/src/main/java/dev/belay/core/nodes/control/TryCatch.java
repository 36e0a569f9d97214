package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.Objects;

/** A sequence of all children but the last, which runs only after one of them has failed. */
public final class TryCatch extends Control {
  private static final Input<Boolean> CATCH_ON_HALT =
      Port.input("catch_on_halt", Boolean.class, "Whether a halt also ticks the last child, once")
          .withDefault(false);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("TryCatch", TryCatch::new)
          .withDescription("A Sequence whose last child runs only after a failure.")
          .withPorts(CATCH_ON_HALT)
          .withChildCount(2, Integer.MAX_VALUE);

  private int current;
  private int skipped;

  private TryCatch(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    int last = childCount() - 1;
    markRunning();
    while (current < last) {
      Status result = tickChild(current);
      if (result == Status.RUNNING) {
        return result;
      }
      skipped += result == Status.SKIPPED ? 1 : 0;
      if (result == Status.FAILURE) {
        resetChildren();
        current = last;
      } else if (++current == last) {
        return end(skipped == last ? Status.SKIPPED : Status.SUCCESS);
      }
    }
    return tickChild(last) == Status.RUNNING ? Status.RUNNING : end(Status.FAILURE);
  }

  private Status end(Status result) {
    resetChildren();
    onReset();
    return result;
  }

  @Override
  protected void onHalted() {
    int last = childCount() - 1;
    if (current < last && Objects.equals(config().tryRead(CATCH_ON_HALT), true)) {
      // The engine halts it again if it does not finish at once.
      tickChild(last);
    }
  }

  @Override
  protected void onReset() {
    current = 0;
    skipped = 0;
  }

  @Override
  protected void remember(Memory memory) {
    current = memory.keep("current", current);
    skipped = memory.keep("skipped", skipped);
  }
}
