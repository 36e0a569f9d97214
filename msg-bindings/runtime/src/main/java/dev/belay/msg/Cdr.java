package dev.belay.msg;

/** The encoding that ROS 2 uses on DDS: plain CDR behind a four-byte header. */
public final class Cdr {
  /** The header's length. Alignment counts from its end. */
  public static final int HEADER_SIZE = 4;

  private Cdr() {}

  /** The header and the message, little-endian, with no padding at the end. */
  public static byte[] encode(Message message) {
    return new CdrWriter(message.layout()).write(message);
  }

  /**
   * Reads a header and a message in either byte order. Bytes after the message are ignored. A
   * length is checked against the bytes that remain before anything is allocated for it.
   *
   * @throws CdrException if the bytes are not such a message
   */
  public static Message decode(MessageLayout layout, byte[] bytes) {
    return new CdrReader(bytes).read(layout);
  }
}
