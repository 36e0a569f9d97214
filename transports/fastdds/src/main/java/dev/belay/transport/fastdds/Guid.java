package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.Peer;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The 16 bytes that name a DDS entity, of which 12 name its participant.
 *
 * @param vendor the participant's, or 0 where it is of no interest; no part of the identity
 */
record Guid(long high, long low, int vendor) {
  static final Guid UNKNOWN = new Guid(0, 0);

  Guid(long high, long low) {
    this(high, low, 0);
  }

  /** Reads the first 16 bytes. */
  static Guid of(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return new Guid(buffer.getLong(), buffer.getLong());
  }

  boolean sameParticipant(Guid other) {
    return high == other.high && low >>> 32 == other.low >>> 32;
  }

  /** Whether the entity's kind is one of RTPS's kinds of reader. */
  boolean isReader() {
    return (low & 0x04) != 0;
  }

  Peer peer() {
    return new Peer(HexFormat.of().formatHex(bytes(16), 0, 12));
  }

  /** The GUID, padded with zeros to {@code length}. */
  byte[] bytes(int length) {
    return ByteBuffer.allocate(length).putLong(high).putLong(low).array();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Guid guid && high == guid.high && low == guid.low;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * high + low);
  }
}
