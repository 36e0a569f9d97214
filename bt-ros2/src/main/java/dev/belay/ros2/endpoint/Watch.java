package dev.belay.ros2.endpoint;

import dev.belay.core.NodeConfig;
import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One node's interest in a feed. While the node reads in tick after tick, the watch queues each
 * message that changes what it reads, and wakes the tree. Guarded by the feed's lock.
 */
public final class Watch {
  /**
   * How a node reads.
   *
   * @param part what it reads of a message: the message itself, or a list of values. Runs on any
   *     thread
   * @param inOrder whether it gets each change, or only the latest
   * @param canWait whether it can wait for a message, as it must after the feed was paused
   */
  public record Manner(Function<Message, Object> part, boolean inOrder, boolean canWait) {}

  final Manner manner;

  private final Ticks ticks;
  private final Waker waker;
  private final MessageLayout layout;
  private final Backlog changes;
  private long lastRead = Ticks.NEVER;

  /**
   * The part that the node reads of the newest message or, if it reads whole messages, a recent
   * message. Null if every message counts as a change.
   */
  private @Nullable Object newest;

  /** The bytes of the newest message. */
  private byte @Nullable [] newestBytes;

  Watch(NodeConfig config, MessageLayout layout, Manner manner, int depth) {
    this.manner = manner;
    this.layout = layout;
    ticks = Ticks.of(config);
    waker = Waker.of(config);
    changes = new Backlog(manner.inOrder ? depth : 1);
  }

  /** Whether the node read in this tick or the last. */
  boolean isAttentive() {
    return ticks.isRecent(lastRead);
  }

  void hear(Sample sample) {
    if (!isAttentive()) {
      forget();
    } else if (newest == null) {
      waker.wake();
    } else if (!sample.repeats(newestBytes)) {
      newestBytes = sample.cdr;
      // If the node reads whole messages, any different bytes count as a change, since decoding
      // would delay the wake.
      if (newest instanceof Message || changesPart(sample)) {
        changes.add(sample);
        waker.wake();
      }
    }
  }

  private boolean changesPart(Sample sample) {
    Object before = newest;
    newest = partOf(sample);
    return !newest.equals(before);
  }

  /** Something other than a message has changed. */
  void alert() {
    if (isAttentive()) {
      waker.wake();
    }
  }

  /** The node reads now, and waits for whatever comes next. */
  void awaitAny() {
    forget();
    lastRead = ticks.number();
  }

  /**
   * The node reads now: the oldest change that it has not seen and is fresh, or else the latest.
   */
  Sample take(Sample latest, long now, long maxAge) {
    if (newest == null || !isAttentive()) {
      changes.clear();
      newest = partOf(latest);
      newestBytes = latest.cdr;
    }
    lastRead = ticks.number();
    for (Sample change = changes.removeOldest();
        change != null && !changes.isEmpty();
        change = changes.removeOldest()) {
      if (change.isFresh(now, maxAge)) {
        waker.wake();
        return change;
      }
    }
    return latest;
  }

  void forget() {
    newest = null;
    newestBytes = null;
    changes.clear();
  }

  private Object partOf(Sample sample) {
    try {
      return !sample.isComparable()
          ? new Object()
          : manner.part.apply(Cdr.decode(layout, sample.cdr));
    } catch (RuntimeException e) {
      // The node finds the same fault in its tick, and reports it.
      return new Object();
    }
  }
}
