package dev.belay.ros2.endpoint;

/** A message as it came, not yet decoded. */
public final class Sample {
  /** Counts from 1 in its feed. */
  public final long number;

  /** On the tree's clock. */
  public final long receivedAt;

  final byte[] cdr;

  Sample(long number, long receivedAt, byte[] cdr) {
    this.number = number;
    this.receivedAt = receivedAt;
    this.cdr = cdr;
  }

  /** Whether it is at most so many nanoseconds old; 0 is no limit. */
  public boolean isFresh(long now, long maxAge) {
    // The age is negative if simulated time went back, and then the message is from another world.
    long age = now - receivedAt;
    return maxAge == 0 || (age >= 0 && age <= maxAge);
  }
}
