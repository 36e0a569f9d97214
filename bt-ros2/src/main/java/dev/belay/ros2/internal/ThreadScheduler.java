package dev.belay.ros2.internal;

import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.time.Scheduler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The system's monotonic clock, with a daemon thread each for timers, callbacks and urgent
 * callbacks.
 */
public final class ThreadScheduler implements Scheduler, AutoCloseable {
  private static final long DRAIN_NANOS = 500_000_000;

  private final SteadyClock clock = SteadyClock.system();
  private final ThreadLocal<Boolean> isInCallback = ThreadLocal.withInitial(() -> false);
  private final ScheduledThreadPoolExecutor timers;
  private final boolean ownsTimers;
  private final ScheduledThreadPoolExecutor callbacks = executor("callbacks");
  private final ScheduledThreadPoolExecutor urgent = executor("escalation");
  private volatile boolean closed;

  /** Starts the threads. */
  public ThreadScheduler() {
    this(executor("timers"), true);
  }

  private ThreadScheduler(ScheduledThreadPoolExecutor timers, boolean ownsTimers) {
    this.timers = timers;
    this.ownsTimers = ownsTimers;
    dispatch(() -> isInCallback.set(true));
    dispatchUrgently(() -> isInCallback.set(true));
  }

  /**
   * A scheduler on the same timers' thread, so that timers which are due together wake it once. It
   * has its own threads for callbacks, which may take their time.
   */
  public ThreadScheduler branch() {
    return new ThreadScheduler(timers, false);
  }

  private static ScheduledThreadPoolExecutor executor(String name) {
    var executor =
        new ScheduledThreadPoolExecutor(
            1, Daemons.named(name), new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    executor.prestartCoreThread();
    return executor;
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
    Future<?> scheduled =
        timers.schedule(
            () -> {
              if (!closed) {
                Daemons.insist(work);
              }
            },
            nanos - nanos(),
            TimeUnit.NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  @Override
  public void dispatch(Runnable callback) {
    callbacks.execute(() -> Daemons.attempt(callback));
  }

  @Override
  public void dispatchUrgently(Runnable callback) {
    urgent.execute(() -> Daemons.attempt(callback));
  }

  /** Whether the caller is a callback, whose waiting holds up no goal. */
  public boolean isCallerACallback() {
    return isInCallback.get();
  }

  /** Gives the callbacks that are already dispatched half a second to run. */
  public void drain() {
    CompletableFuture<Boolean> reached = new CompletableFuture<>();
    dispatchUrgently(() -> dispatch(() -> reached.complete(true)));
    await(reached, nanos() + DRAIN_NANOS);
  }

  /** Drops the timers. Callbacks that are already dispatched still run. */
  @Override
  public void close() {
    closed = true;
    if (ownsTimers) {
      timers.shutdownNow();
    }
    callbacks.shutdown();
    urgent.shutdown();
  }
}
