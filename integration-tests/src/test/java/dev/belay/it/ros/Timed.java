package dev.belay.it.ros;

import dev.belay.core.time.SteadyClock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** For a delay or a stall that is the point of a test, and for watching that nothing happens. */
final class Timed {
  private Timed() {}

  static void pause(Duration time) {
    SteadyClock clock = SteadyClock.system();
    clock.await(new CompletableFuture<>(), clock.nanos() + time.toNanos());
  }
}
