package dev.belay.transport.rcl;

import dev.belay.ros2.transport.Qos;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * An rcl node and the means to wait on it. Its lock is the innermost: rcl cannot make and free one
 * node's entities concurrently, and nothing may use the node once it is released.
 */
final class RclNode implements Directory {
  private final long node;
  private final long waiter;
  private final Runnable release;
  private boolean released;

  /** Any thread may ask, and the graph is large, so answers are kept until it changes. */
  private volatile Map<Object, List<?>> answers = new ConcurrentHashMap<>();

  RclNode(long node, Runnable release) {
    this.node = node;
    this.waiter = Bridge.openWaiter(node);
    this.release = release;
  }

  @SuppressWarnings("EnumOrdinal") // The bridge has the same enum.
  synchronized long open(Bridge.Kind kind, long type, String name, Qos qos) {
    return Bridge.open(
        node,
        kind.ordinal(),
        type,
        Bridge.utf8(name),
        qos.reliable(),
        qos.transientLocal(),
        qos.depth());
  }

  synchronized void close(long entity) {
    Bridge.close(entity);
  }

  @Override
  public List<String> names(boolean ofServices) {
    return ask(ofServices, () -> Bridge.names(node, ofServices), 1, row -> row.get(0));
  }

  @Override
  public List<End> ends(String topic, boolean raw, boolean writers) {
    return ask(
        List.of(topic, writers),
        () -> Bridge.ends(node, Bridge.utf8(topic), raw, writers),
        6,
        End::of);
  }

  @SuppressWarnings("unchecked") // Each kind of question has one kind of answer.
  private <T> List<T> ask(
      Object question, Supplier<byte[]> table, int columns, Function<List<String>, T> read) {
    Map<Object, List<?>> known = answers;
    List<?> answer = known.get(question);
    if (answer == null) {
      byte[] cells;
      synchronized (this) {
        cells = released ? new byte[0] : table.get();
      }
      answer = Bridge.rows(cells, columns).stream().map(read).toList();
      known.put(question, answer);
    }
    return (List<T>) answer;
  }

  void forgetAnswers() {
    answers = new ConcurrentHashMap<>();
  }

  /** See {@link Bridge#await}. Only for the thread that releases the node. */
  boolean await(long[] entities, long nanos) {
    return Bridge.await(waiter, entities, nanos);
  }

  synchronized void wake() {
    if (!released) {
      Bridge.wake(waiter);
    }
  }

  /** Call it after every entity is closed. */
  void release() {
    synchronized (this) {
      released = true;
    }
    try {
      Bridge.closeWaiter(waiter);
    } finally {
      release.run();
    }
  }
}
