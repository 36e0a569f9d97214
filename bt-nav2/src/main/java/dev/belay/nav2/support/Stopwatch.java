package dev.belay.nav2.support;

import dev.belay.core.NodeConfig;
import dev.belay.core.time.Clock;

/** Measures the tree's time, and starts again if that goes back, as simulated time can. */
public final class Stopwatch {
  private final Clock clock;
  private long start;

  public Stopwatch(NodeConfig config) {
    clock = config.clock();
  }

  public void restart() {
    start = clock.nanos();
  }

  public double seconds() {
    long now = clock.nanos();
    if (now - start < 0) {
      start = now;
    }
    return (now - start) / 1e9;
  }
}
