package dev.belay.core;

import dev.belay.core.run.Pacer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A timer for a node, on the tree's clock. It wakes the tree when the time is over, and does not
 * count while its node is paused. It counts the clock's forward steps, so time that goes back
 * neither ends nor extends it.
 */
public final class Countdown {
  private static final long NOT_READ = Long.MIN_VALUE;

  private final LongSupplier time;
  private final Pacer pacer;
  private long last;
  private long left;

  public Countdown(NodeConfig config) {
    this(config, () -> config.tree().nodes().get(config.uid() - 1).activeNanos());
  }

  Countdown(NodeConfig config, LongSupplier time) {
    this.time = time;
    pacer = config.engine().pacer;
  }

  /** Starts it again. Call it in a tick. */
  public void start(Duration time) {
    last = this.time.getAsLong();
    left = TimeUnit.NANOSECONDS.convert(time);
    pacer.wakeWithin(left);
  }

  /** Call it in each tick while the node waits. */
  public boolean isOver() {
    long now = time.getAsLong();
    if (last != NOT_READ) {
      left -= Math.min(left, Math.max(0, now - last));
    }
    last = now;
    if (left > 0) {
      pacer.wakeWithin(left);
    }
    return left <= 0;
  }

  /** Stops counting until the next call of {@link #isOver}. */
  void suspend() {
    isOver();
    last = NOT_READ;
  }

  long left() {
    return left;
  }

  void restore(long nanos) {
    left = nanos;
    last = NOT_READ;
  }
}
