package dev.belay.core.run;

import dev.belay.core.time.SteadyClock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The run loop's wait between ticks, and what cuts it short. */
public final class Pacer {
  // A paused simulated clock keeps a timer just short of its end; that must not spin the loop.
  private static final long SHORTEST_TIMER_NANOS = 1_000_000;

  private final SteadyClock clock;
  private volatile long periodNanos;
  private volatile CompletableFuture<Boolean> woken = new CompletableFuture<>();
  private long tickStart;
  private long waitNanos;
  private boolean rests;

  public Pacer(SteadyClock clock, Duration period) {
    this.clock = clock;
    this.periodNanos = period.toNanos();
  }

  /** Safe from any thread. */
  public void setPeriod(Duration period) {
    periodNanos = period.toNanos();
    wake();
  }

  /** Safe from any thread. */
  public void wake() {
    woken.complete(true);
  }

  /** Asks, in a tick, for the next one to come no later than this long after its start. */
  public void wakeWithin(long nanos) {
    waitNanos = Math.min(waitNanos, Math.max(nanos, SHORTEST_TIMER_NANOS));
  }

  /** If the tree is woken during this tick, the next tick still does not start at once. */
  public void rest() {
    rests = true;
  }

  /** A wake from before this call is answered by the tick that follows. */
  public void beforeTick() {
    woken = new CompletableFuture<>();
    tickStart = clock.nanos();
    waitNanos = periodNanos;
    rests = false;
  }

  public void awaitNextTick() {
    if (rests && woken.isDone()) {
      clock.await(new CompletableFuture<>(), tickStart + SHORTEST_TIMER_NANOS);
    }
    clock.await(woken, tickStart + waitNanos);
  }
}
