package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What Cyclone DDS's nodes put between the CDR header and the body of a request and of its reply.
 * Its size is a multiple of every alignment, so the body is encoded as it would be without it.
 */
record CycloneHeader(long client, long sequence) {
  private static final int SIZE = 16;

  /** The header of a payload, or null if it is too short to have one. */
  static @Nullable CycloneHeader read(byte[] payload) {
    if (payload.length < Cdr.HEADER_SIZE + SIZE) {
      return null;
    }
    ByteBuffer buffer = wrap(payload).position(Cdr.HEADER_SIZE);
    return new CycloneHeader(buffer.getLong(), buffer.getLong());
  }

  /** A payload that {@link #read} accepted, as plain CDR. */
  static byte[] remove(byte[] payload) {
    byte[] cdr = Arrays.copyOfRange(payload, SIZE, payload.length);
    System.arraycopy(payload, 0, cdr, 0, Cdr.HEADER_SIZE);
    return cdr;
  }

  byte[] insertInto(byte[] cdr) {
    byte[] payload = new byte[cdr.length + SIZE];
    System.arraycopy(cdr, 0, payload, 0, Cdr.HEADER_SIZE);
    wrap(payload)
        .position(Cdr.HEADER_SIZE)
        .putLong(client)
        .putLong(sequence)
        .put(cdr, Cdr.HEADER_SIZE, cdr.length - Cdr.HEADER_SIZE);
    return payload;
  }

  private static ByteBuffer wrap(byte[] payload) {
    boolean little = (payload[1] & 1) != 0;
    return ByteBuffer.wrap(payload).order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }
}
