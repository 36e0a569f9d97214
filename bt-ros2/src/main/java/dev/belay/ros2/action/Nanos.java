package dev.belay.ros2.action;

/** Times on the monotonic clock. */
final class Nanos {
  /** Later than any time; never used in arithmetic. */
  static final long NEVER = Long.MAX_VALUE;

  /** Earlier than any time; never used in arithmetic. */
  static final long LONG_AGO = Long.MIN_VALUE;

  static final long MILLI = 1_000_000;
  static final long SECOND = 1_000 * MILLI;

  private Nanos() {}
}
