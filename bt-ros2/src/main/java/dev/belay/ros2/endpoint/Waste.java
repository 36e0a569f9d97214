package dev.belay.ros2.endpoint;

/** Measures what a topic delivers while no node reads it. */
final class Waste {
  private static final long SECOND = 1_000_000_000;
  private static final long SHORTEST_WINDOW = 10 * SECOND;

  /** Fewer messages do not count as a stream, and might not come again. */
  private static final int FEWEST_MESSAGES = 3;

  private static final double MOST_BYTES_A_SECOND = 100_000;

  /** The headers of a packet and of its acknowledgement, roughly. */
  private static final int BYTES_OF_OVERHEAD = 200;

  private long since;
  private long bytes;
  private int messages;

  /** Restarts the measurement. */
  void clear() {
    messages = 0;
  }

  /** Counts a message, and returns whether the stream costs too much to keep. */
  boolean add(long now, int size) {
    // A window runs from one message to another, so that silence before a stream is not averaged
    // in.
    if (messages++ == 0) {
      since = now;
      bytes = 0;
      return false;
    }
    bytes += size + BYTES_OF_OVERHEAD;
    if (now - since < SHORTEST_WINDOW || messages < FEWEST_MESSAGES) {
      return false;
    }
    if (bytes > MOST_BYTES_A_SECOND * (now - since) / SECOND) {
      return true;
    }
    clear();
    return false;
  }

  /** The mean time between the messages so far, of which there must be two. */
  long period(long now) {
    return (now - since) / (messages - 1);
  }
}
