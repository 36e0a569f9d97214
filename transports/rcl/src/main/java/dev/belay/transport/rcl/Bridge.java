package dev.belay.transport.rcl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code bridge.c}. Each throws a {@link TransportException} with rcl's message.
 * Nothing here guards against the use of a closed handle, which crashes the JVM.
 *
 * <p>Text passes as UTF-8. A table is its cells, row by row, each ended by a zero byte.
 */
final class Bridge {
  /** A header has a sequence number or a message's time, and then 16 bytes that name the sender. */
  static final int HEADER_LONGS = 3;

  /** What an entity is. The bridge knows these by their order. */
  enum Kind {
    PUBLISHER,
    SUBSCRIPTION,
    CLIENT,
    SERVICE
  }

  private Bridge() {}

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  static List<List<String>> rows(byte[] table, int columns) {
    List<String> cells = List.of(new String(table, UTF_8).split("\0", -1));
    return IntStream.range(0, (cells.size() - 1) / columns)
        .mapToObj(row -> cells.subList(row * columns, (row + 1) * columns))
        .toList();
  }

  /** One row: the RMW, its serialized form, and 1 if rcl has discovery ranges. */
  static native byte[] middleware();

  /** Changes what native code sees of the environment. An empty value removes the variable. */
  static native void setVariable(byte[] name, byte[] value);

  /** Calls a function of a library, which returns a type support. */
  static native long typeSupport(byte[] library, byte[] symbol);

  /** The rows of {@link TypeSupport.Member}. */
  static native byte[] members(long introspection);

  static native long openContext(int domain, int range, byte[] enclave, boolean secured);

  static native void closeContext(long context);

  static native long openNode(long context, byte[] namespace, byte[] name);

  static native void closeNode(long node);

  static native long open(
      long node, int kind, long type, byte[] name, boolean reliable, boolean latched, int depth);

  static native void close(long entity);

  /** Its topic or service, after the node's own remappings. */
  static native byte[] name(long entity);

  /** How many peers a topic's end has; for a client, 1 if a server is available. */
  static native int matched(long entity);

  /** Sending a request fills in the header. A reply needs the header of its request. */
  static native void send(long entity, long type, long introspection, byte[] cdr, long[] header);

  /** The next message, whose header it fills in, or null if there is none. */
  static native byte @Nullable [] take(long entity, long type, long introspection, long[] header);

  /** The graph's topics or services, in one column. */
  static native byte[] names(long node, boolean ofServices);

  /**
   * The rows of {@link Directory.End}. If {@code raw}, the topic's name and the types are the
   * middleware's own.
   */
  static native byte[] ends(long node, byte[] topic, boolean raw, boolean writers);

  static native long openWaiter(long node);

  static native void closeWaiter(long waiter);

  /** Ends the current {@link #await}, or else the next one. */
  static native void wake(long waiter);

  /**
   * Waits, and zeroes the entities that have no message waiting. Returns whether the graph has
   * changed.
   */
  static native boolean await(long waiter, long[] entities, long nanos);
}
