package dev.belay.ros2.internal;

import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.time.Scheduler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The system's monotonic clock, with one daemon thread for timers and one for callbacks. */
public final class ThreadScheduler implements Scheduler, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ThreadScheduler.class);
  private static final long DRAIN_NANOS = 500_000_000;

  private final SteadyClock clock = SteadyClock.system();
  private final ScheduledThreadPoolExecutor timers = executor("timers");
  private final ScheduledThreadPoolExecutor callbacks = executor("callbacks");

  /** Starts the threads. */
  public ThreadScheduler() {}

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
    Future<?> scheduled = timers.schedule(logging(work), nanos - nanos(), TimeUnit.NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  @Override
  public void dispatch(Runnable callback) {
    callbacks.execute(logging(callback));
  }

  private static Runnable logging(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        LOG.error("a task on {} failed", Thread.currentThread().getName(), e);
      }
    };
  }

  /** Gives the callbacks that are already dispatched half a second to run. */
  public void drain() {
    CompletableFuture<Boolean> reached = new CompletableFuture<>();
    dispatch(() -> reached.complete(true));
    await(reached, nanos() + DRAIN_NANOS);
  }

  /** Drops the timers. Callbacks that are already dispatched still run. */
  @Override
  public void close() {
    timers.shutdownNow();
    callbacks.shutdown();
  }
}
