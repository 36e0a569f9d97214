package dev.belay.ros2.halting;

import dev.belay.ros2.time.Scheduler;
import dev.belay.sim.kit.ManualClock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The scheduler of a process that a test can freeze: its timers wait for the thaw. */
public final class PausableScheduler implements Scheduler {
  private final ManualClock clock;
  private final Deque<Runnable> overdue = new ArrayDeque<>();
  private boolean frozen;

  public PausableScheduler(ManualClock clock) {
    this.clock = clock;
  }

  public void freeze() {
    frozen = true;
  }

  /** A thawed process's threads run in any order, so the test chooses it. */
  public void thaw(Runnable first) {
    frozen = false;
    first.run();
    while (!frozen && !overdue.isEmpty()) {
      overdue.remove().run();
    }
  }

  /** Runs work now or, in a frozen process, after the work that waits. */
  public void whenAwake(Runnable work) {
    if (frozen || !overdue.isEmpty()) {
      overdue.add(work);
    } else {
      work.run();
    }
  }

  @Override
  public long nanos() {
    return clock.nanos();
  }

  @Override
  public boolean await(CompletableFuture<?> event, long deadlineNanos) {
    return clock.await(event, deadlineNanos);
  }

  @Override
  public Timer at(long nanos, Runnable work) {
    AtomicBoolean cancelled = new AtomicBoolean();
    Runnable guarded =
        () -> {
          if (!cancelled.get()) {
            work.run();
          }
        };
    Timer timer = clock.at(nanos, () -> whenAwake(guarded));
    return () -> {
      cancelled.set(true);
      timer.cancel();
    };
  }

  @Override
  public void dispatch(Runnable callback) {
    at(nanos(), callback);
  }
}
