package dev.belay.core.time;

/** A tree's time. It may be simulated time that pauses, jumps and goes back. */
@FunctionalInterface
public interface Clock {
  /** Nanoseconds since an arbitrary origin. */
  long nanos();
}
