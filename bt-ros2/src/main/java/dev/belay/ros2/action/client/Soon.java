package dev.belay.ros2.action.client;

import dev.belay.ros2.time.Scheduler;
import java.util.concurrent.atomic.AtomicBoolean;

/** Work for the timers' thread, which is done once however often it was asked for meanwhile. */
final class Soon {
  private final Scheduler scheduler;
  private final Runnable work;
  private final AtomicBoolean due = new AtomicBoolean();

  Soon(Scheduler scheduler, Runnable work) {
    this.scheduler = scheduler;
    this.work =
        () -> {
          due.set(false);
          work.run();
        };
  }

  /** Takes no lock of Belay's. */
  void request() {
    if (!due.getAndSet(true)) {
      try {
        scheduler.at(scheduler.nanos(), work);
      } catch (OutOfMemoryError e) {
        due.set(false);
        throw e;
      }
    }
  }
}
