package dev.belay.ros2.time;

import dev.belay.core.time.SteadyClock;

/**
 * Monotonic time, and work that is scheduled by it. A test substitutes a scheduler that it advances
 * by hand.
 */
public interface Scheduler extends SteadyClock {
  /** Work that has been scheduled. */
  interface Timer {
    /** Drops the work if it has not begun. */
    void cancel();
  }

  /** Runs protocol work, which must be brief, once {@link #nanos} has reached the given time. */
  Timer at(long nanos, Runnable work);

  /**
   * Runs the application's code soon, one piece at a time and in order. The code may be slow, since
   * it holds up no timer.
   */
  void dispatch(Runnable callback);

  /** As {@link #dispatch}, for code that must not wait behind those callbacks. */
  default void dispatchUrgently(Runnable callback) {
    dispatch(callback);
  }
}
