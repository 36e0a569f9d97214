package dev.belay.monitor.output;

import static java.util.Objects.requireNonNull;

import dev.belay.ros2.internal.Daemons;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that does an output's slow work, behind a bounded queue. Offering work takes no lock and
 * wakes nobody, so it costs a tick almost nothing. Work that finds no room is counted and dropped.
 */
public final class Worker {
  /** What the thread does besides the work that it is offered. */
  public interface Routine {
    /** Runs after each batch of work, and about 20 times a second if there is none. */
    void afterBatch(long newlyDropped);

    /** Runs last. */
    default void finish() {}
  }

  /** The size of the queue. */
  public static final int CAPACITY = 65_536;

  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final long PERIOD_NANOS = 50_000_000;
  private static final long PATIENCE_MILLIS = 2_000;
  private static final int MOST_WAITS = 5;

  private final String name;
  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger queued = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private volatile boolean closing;
  private volatile @Nullable Thread thread;
  private boolean failedBefore;

  public Worker(String name) {
    this.name = name;
  }

  /** Starts the thread. */
  public void start(Routine routine) {
    thread = Daemons.keepRunning(name, () -> work(routine));
  }

  /** Returns whether there was room. */
  public boolean offer(Runnable work) {
    return offer(work, CAPACITY);
  }

  /** As {@link #offer}, with room in reserve that a flood of ordinary work cannot take. */
  public boolean offerImportant(Runnable work) {
    return offer(work, 2 * CAPACITY);
  }

  /** Whether much work is waiting. */
  public boolean isBehind() {
    return queued.get() >= CAPACITY / 8;
  }

  private boolean offer(Runnable work, int room) {
    if (closing || queued.get() >= room) {
      dropped.incrementAndGet();
      return false;
    }
    queued.incrementAndGet();
    queue.add(work);
    return true;
  }

  private void work(Routine routine) {
    for (boolean last = false; !last; ) {
      last = closing;
      for (int left = queued.get(); left > 0 && !queue.isEmpty(); left--) {
        attempt(queue.remove());
        queued.decrementAndGet();
      }
      attempt(() -> routine.afterBatch(dropped.getAndSet(0)));
      if (!closing && !isBehind()) {
        LockSupport.parkNanos(PERIOD_NANOS);
      }
    }
    attempt(routine::finish);
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      if (!failedBefore) {
        LOG.error("the {} missed an event; further failures are not logged", name, e);
      }
      failedBefore = true;
    }
  }

  /** Waits for the work that is left, while the thread makes progress and for at most 10 s. */
  public void close() {
    closing = true;
    Thread running = requireNonNull(thread);
    LockSupport.unpark(running);
    boolean interrupted = Thread.interrupted();
    try {
      int before = Integer.MAX_VALUE;
      for (int waits = 0; waits < MOST_WAITS && queued.get() < before; waits++) {
        before = queued.get();
        running.join(PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (running.isAlive()) {
      LOG.warn("the {} is stuck, so it lacks the last {} events", name, queued.get());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
