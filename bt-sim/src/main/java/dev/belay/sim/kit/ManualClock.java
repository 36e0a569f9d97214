package dev.belay.sim.kit;

import dev.belay.ros2.time.Scheduler;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Virtual time, for one thread. It stands still until the test advances it or something waits, and
 * then runs what is due, in order. So a halt's bounded wait, or an hour's mission, takes no real
 * time, and a test does the same thing every time.
 */
public final class ManualClock implements Scheduler {
  private record Task(long nanos, long order, Runnable work) {}

  private final NavigableSet<Task> tasks =
      new TreeSet<>(Comparator.comparingLong(Task::nanos).thenComparingLong(Task::order));
  private long now;
  private long scheduled;

  /** Starts at zero. */
  public ManualClock() {}

  @Override
  public long nanos() {
    return now;
  }

  /** The time since zero. */
  public Duration elapsed() {
    return Duration.ofNanos(now);
  }

  @Override
  public Timer at(long nanos, Runnable work) {
    Task task = new Task(Math.max(nanos, now), scheduled++, work);
    tasks.add(task);
    return () -> tasks.remove(task);
  }

  /** Runs work after a delay. */
  public Timer after(Duration delay, Runnable work) {
    return at(now + delay.toNanos(), work);
  }

  @Override
  public void dispatch(Runnable callback) {
    at(now, callback);
  }

  @Override
  public boolean await(CompletableFuture<?> event, long deadlineNanos) {
    return runUntil(event::isDone, deadlineNanos);
  }

  /** Lets time pass. */
  public void advance(Duration time) {
    runUntil(() -> false, now + time.toNanos());
  }

  /**
   * Lets time pass until a condition holds, but no longer than a limit. Returns whether it does.
   */
  public boolean advanceUntil(BooleanSupplier condition, Duration limit) {
    return runUntil(condition, now + limit.toNanos());
  }

  private boolean runUntil(BooleanSupplier condition, long deadline) {
    while (!condition.getAsBoolean()) {
      if (tasks.isEmpty() || tasks.first().nanos() > deadline) {
        now = Math.max(now, deadline);
        return condition.getAsBoolean();
      }
      Task next = tasks.pollFirst();
      now = Math.max(now, next.nanos());
      next.work().run();
    }
    return true;
  }
}
