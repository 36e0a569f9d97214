package dev.belay.core;

import dev.belay.core.run.Pacer;
import dev.belay.core.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * A timer for a node, on the tree's clock. It brings a tick forward to its end. It counts the
 * clock's forward steps, so time that goes back neither ends nor extends it.
 */
public final class Countdown {
  private final Clock clock;
  private final Pacer pacer;
  private long last;
  private long left;

  public Countdown(NodeConfig config) {
    clock = config.clock();
    pacer = config.engine().pacer;
  }

  /** Starts it again. Call it in a tick. */
  public void start(Duration time) {
    last = clock.nanos();
    left = TimeUnit.NANOSECONDS.convert(time);
    pacer.wakeWithin(left);
  }

  /** Call it in each tick while the node waits. */
  public boolean isOver() {
    long now = clock.nanos();
    left -= Math.min(left, Math.max(0, now - last));
    last = now;
    if (left > 0) {
      pacer.wakeWithin(left);
    }
    return left <= 0;
  }
}
