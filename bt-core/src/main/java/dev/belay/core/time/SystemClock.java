package dev.belay.core.time;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Real monotonic time. */
enum SystemClock implements SteadyClock {
  INSTANCE;

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public boolean await(CompletableFuture<?> event, long deadlineNanos) {
    if (event.isDone()) {
      return true;
    }
    // Parking, unlike a timed get(), builds no exception each time that a tick period passes.
    Thread waiter = Thread.currentThread();
    var unused = event.whenComplete((value, error) -> LockSupport.unpark(waiter));
    while (!event.isDone() && !waiter.isInterrupted()) {
      long left = deadlineNanos - nanos();
      if (left <= 0) {
        break;
      }
      LockSupport.parkNanos(this, left);
    }
    return event.isDone();
  }
}
