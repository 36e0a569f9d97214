package dev.belay.ros2.action.protocol;

/** Times on the monotonic clock. */
public final class Nanos {
  /** Later than any time; never used in arithmetic. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Earlier than any time. Subtracting it or from it overflows. */
  public static final long LONG_AGO = Long.MIN_VALUE;

  /** A millisecond. */
  public static final long MILLI = 1_000_000;

  /** A second. */
  public static final long SECOND = 1_000 * MILLI;

  private Nanos() {}
}
