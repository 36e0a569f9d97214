package dev.belay.ros2.action;

import dev.belay.msg.Message;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The 16 bytes that name a goal. Never all zero, since in a cancel that means every goal. */
public record GoalId(long high, long low) {
  public GoalId {
    if (high == 0 && low == 0) {
      throw new IllegalArgumentException("a goal id cannot be zero");
    }
  }

  /** Reads the text of {@link #toString}. */
  public static GoalId parse(String hex) {
    if (hex.length() != 32) {
      throw new IllegalArgumentException("a goal id has 32 hexadecimal digits");
    }
    return new GoalId(
        HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
  }

  /** Reads the bytes of a {@code unique_identifier_msgs/UUID}; empty if they are all zero. */
  public static Optional<GoalId> fromBytes(byte[] uuid) {
    ByteBuffer bytes = ByteBuffer.wrap(uuid);
    long high = bytes.getLong();
    long low = bytes.getLong();
    return high == 0 && low == 0 ? Optional.empty() : Optional.of(new GoalId(high, low));
  }

  /** The id in a message's {@code goal_id} field. */
  public static Optional<GoalId> in(Message holder) {
    return fromBytes(holder.getMessage("goal_id").getBytes("uuid"));
  }

  /** A new id. */
  public static GoalId random(RandomGenerator random) {
    // The version and variant bits of a random UUID, which also keep it from being zero.
    return new GoalId(
        (random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
  }

  /** The 32 hexadecimal digits, as ROS 2's tools print them. */
  @Override
  public String toString() {
    return HexFormat.of().formatHex(toBytes());
  }
}
