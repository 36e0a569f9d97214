package dev.belay.ros2.endpoint;

import dev.belay.ros2.transport.Peer;

/** A message as it came, not yet decoded. */
public final class Sample {
  /** Counts from 1 in its feed. */
  public final long number;

  final Peer sender;
  final byte[] cdr;

  /** On the tree's clock. */
  private final long receivedAt;

  Sample(long number, long receivedAt, Peer sender, byte[] cdr) {
    this.number = number;
    this.receivedAt = receivedAt;
    this.sender = sender;
    this.cdr = cdr;
  }

  /** Whether it is at most so many nanoseconds old; 0 is no limit. */
  boolean isFresh(long now, long maxAge) {
    // The age is negative if simulated time went back, and then the message is from another world.
    long age = now - receivedAt;
    return maxAge == 0 || (age >= 0 && age <= maxAge);
  }
}
