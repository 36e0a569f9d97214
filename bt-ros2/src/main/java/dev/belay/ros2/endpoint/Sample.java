package dev.belay.ros2.endpoint;

import dev.belay.ros2.transport.Peer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A message as it came, not yet decoded. */
public final class Sample {
  /** Decoding a longer message would hold up the transport's thread, so it counts as a change. */
  private static final int MOST_BYTES_COMPARED = 16_384;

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

  boolean isComparable() {
    return cdr.length <= MOST_BYTES_COMPARED;
  }

  /** Whether it is known to say the same as these bytes, without being decoded. */
  boolean repeats(byte @Nullable [] earlier) {
    return isComparable() && Arrays.equals(cdr, earlier);
  }

  /** Whether it is at most so many nanoseconds old; 0 is no limit. */
  boolean isFresh(long now, long maxAge) {
    // The age is negative if simulated time went back, and then the message is from before the
    // reset.
    long age = now - receivedAt;
    return maxAge == 0 || (age >= 0 && age <= maxAge);
  }
}
