package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Tries its children in turn until one succeeds, and starts with the next one the next time. */
public final class RoundRobin extends Control {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("RoundRobin", RoundRobin::new)
          .withDescription("A fallback that starts after the child that last succeeded");

  private int cursor;
  private int failed;

  private RoundRobin(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    int skipped = 0;
    while (failed + skipped < childCount()) {
      Status status = tickChild(cursor);
      if (status == Status.RUNNING) {
        return status;
      }
      cursor = (cursor + 1) % childCount();
      if (status == Status.SUCCESS) {
        failed = 0;
        resetChildren();
        return status;
      }
      if (status == Status.SKIPPED) {
        skipped++;
      } else {
        failed++;
      }
    }
    resetChildren();
    onReset();
    return skipped == childCount() ? Status.SKIPPED : Status.FAILURE;
  }

  @Override
  protected void onReset() {
    cursor = 0;
    failed = 0;
  }

  @Override
  protected void remember(Memory memory) {
    cursor = memory.keep("cursor", cursor);
    failed = memory.keep("failed", failed);
  }
}
