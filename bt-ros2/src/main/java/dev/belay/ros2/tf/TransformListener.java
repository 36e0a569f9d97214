package dev.belay.ros2.tf;

import dev.belay.core.time.Clock;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.RosContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The latest transforms, for code outside a tree; a node uses {@link Transforms}. All listeners of
 * a context that use the same clock share their subscriptions, which end when the last listener is
 * closed. Thread-safe.
 */
public final class TransformListener implements AutoCloseable {
  /** A context's buffers. Guarded by itself. */
  private record Pool(Map<Clock, TransformBuffer> buffers) {}

  final TransformBuffer buffer;

  private final Pool pool;
  private final TransformBuffer.Interest interest;

  TransformListener(RosContext ros, Clock clock, TransformBuffer.Interest interest) {
    this.interest = interest;
    pool = ros.shared(Pool.class, () -> new Pool(new HashMap<>()));
    synchronized (pool) {
      buffer = pool.buffers.computeIfAbsent(clock, key -> new TransformBuffer(key).listen(ros));
      buffer.interests.add(interest);
    }
  }

  /** Listens from now on. The clock tells a transform's age. */
  public static TransformListener open(RosContext ros, Clock clock) {
    return new TransformListener(ros, clock, new TransformBuffer.Interest() {});
  }

  /**
   * The pose of a frame in another; empty if no chain of fresh transforms joins them.
   *
   * @param maxAge 0 is no limit
   */
  public Optional<Pose> find(String frame, String reference, Duration maxAge) {
    return buffer.lookUp(
        frame, reference, maxAge.isZero() ? Long.MAX_VALUE : maxAge.toNanos(), interest);
  }

  /** Stops listening. Later calls do nothing. */
  @Override
  public void close() {
    synchronized (pool) {
      if (buffer.interests.remove(interest) && buffer.interests.isEmpty()) {
        pool.buffers.values().remove(buffer);
        buffer.close();
      }
    }
  }
}
