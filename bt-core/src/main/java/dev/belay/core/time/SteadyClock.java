package dev.belay.core.time;

import java.util.concurrent.CompletableFuture;

/** Monotonic time that can be waited on. A test can replace it to run trees in virtual time. */
public interface SteadyClock extends Clock {
  /**
   * Blocks until {@code event} is done (normally or not), {@link #nanos} reaches the deadline, or
   * the thread is interrupted. An interrupt stays set.
   *
   * @return whether the event is done
   */
  boolean await(CompletableFuture<?> event, long deadlineNanos);

  /** The clock of {@link System#nanoTime}. */
  static SteadyClock system() {
    return SystemClock.INSTANCE;
  }
}
