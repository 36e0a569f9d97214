package dev.belay.nav2.support;

import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.time.Clock;

/** Measures the tree's time, and starts again if that goes back, as simulated time can. */
public final class Stopwatch {
  private final Clock clock;
  private long start;

  /** What it had measured before a checkpoint was restored, kept until it is next read. */
  private long carried = -1;

  public Stopwatch(NodeConfig config) {
    clock = config.clock();
  }

  public void restart() {
    carried = -1;
    start = clock.nanos();
  }

  public double seconds() {
    long now = clock.nanos();
    if (carried >= 0) {
      start = now - carried;
      carried = -1;
    }
    if (now - start < 0) {
      start = now;
    }
    return (now - start) / 1e9;
  }

  /** Carries what it has measured through a checkpoint. */
  public void remember(Memory memory) {
    long elapsed = carried >= 0 ? carried : Math.max(0, clock.nanos() - start);
    long kept = memory.keep("elapsed", elapsed);
    if (kept != elapsed) {
      carried = kept;
    }
  }
}
