package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.nav2.support.Release;

/** Tries its children in turn until one succeeds, and starts with the next one the next time. */
public final class RoundRobin extends Control {
  private static final Input<Boolean> WRAP_AROUND =
      Port.input(
          "wrap_around",
          Boolean.class,
          "Whether the first child runs again after the last. The default is true, but"
              + " false on Lyrical");

  private final boolean wrapsByDefault;
  private int cursor;
  private int failed;

  private RoundRobin(NodeConfig config, Release release) {
    super(config);
    wrapsByDefault = release.wrapsAround();
  }

  /** To register. It takes the release here, since its tree needs no ROS context. */
  public static NodeType type(Release release) {
    return NodeType.control("RoundRobin", config -> new RoundRobin(config, release))
        .withDescription("A fallback that starts after the child that last succeeded")
        .withPorts(WRAP_AROUND);
  }

  @Override
  protected Status tick() {
    markRunning();
    boolean wraps = config().isGiven(WRAP_AROUND) ? read(WRAP_AROUND) : wrapsByDefault;
    int skipped = 0;
    while (failed + skipped < childCount()) {
      Status status = tickChild(cursor);
      if (status == Status.RUNNING) {
        return status;
      }
      cursor = (cursor + 1) % childCount();
      // As in Nav2, the end of the round is a failure even if the last child succeeded.
      boolean isOver = cursor == 0 && !wraps;
      if (status == Status.SUCCESS && !isOver) {
        failed = 0;
        resetChildren();
        return status;
      }
      if (status == Status.SKIPPED) {
        skipped++;
      } else {
        failed++;
      }
      if (isOver) {
        break;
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
