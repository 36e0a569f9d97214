package dev.belay.mission.operator;

import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The status of one other Belay, as it comes. Thread-safe. */
final class StatusFeed implements AutoCloseable {
  /**
   * This covers several status messages. DDS itself takes up to 20 s to notice that a process is
   * gone.
   */
  private static final long SILENCE_NANOS = 5_000_000_000L;

  private static final long POLL_NANOS = 10_000_000;

  final String node;
  final Peer peer;
  private final Scheduler clock;
  private final Endpoint subscription;

  // Guarded by this.
  private @Nullable BelayStatus latest;
  private @Nullable String fault;
  private long heardAt;
  private Consumer<BelayStatus> listener = status -> {};

  StatusFeed(RosContext ros, String node, Peer peer) {
    this.node = node;
    this.peer = peer;
    clock = ros.scheduler();
    heardAt = clock.nanos();
    subscription =
        ros.transport()
            .subscribe(
                node + "/" + BelayStatus.TOPIC,
                ros.interfaces().message("std_msgs/msg/String"),
                Qos.DEFAULT,
                this::receive);
  }

  private synchronized void receive(Peer sender, Message message) {
    if (!sender.equals(peer)) {
      return;
    }
    BelayStatus status;
    try {
      status = BelayStatus.fromJson(message.getString("data"));
    } catch (IllegalArgumentException e) {
      fault = "the status of " + node + " cannot be read: " + e.getMessage();
      return;
    }
    latest = status;
    heardAt = clock.nanos();
    listener.accept(status);
  }

  synchronized boolean hasSpoken() {
    return latest != null || fault != null;
  }

  synchronized BelayStatus latest() {
    if (latest == null) {
      throw new NoAnswerException(
          Objects.requireNonNullElse(
              fault, node + " is on the graph, but its status has not arrived"));
    }
    return latest;
  }

  synchronized void follow(Consumer<BelayStatus> follower) {
    listener = follower;
    follower.accept(latest());
  }

  RemoteBelay.Presence presence() {
    boolean matched = subscription.peers().contains(peer);
    synchronized (this) {
      if (!matched) {
        return RemoteBelay.Presence.GONE;
      }
      return clock.nanos() - heardAt > SILENCE_NANOS
          ? RemoteBelay.Presence.SILENT
          : RemoteBelay.Presence.HEARD;
    }
  }

  /**
   * Waits for a condition as long as the other Belay keeps sending, and no longer than the limit.
   */
  void await(BooleanSupplier condition, Duration limit, String what) {
    long deadline = clock.nanos() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      RemoteBelay.Presence presence = presence();
      // Wait even if it has exited, since its last answer may still arrive.
      clock.await(new CompletableFuture<>(), clock.nanos() + POLL_NANOS);
      if (condition.getAsBoolean()) {
        return;
      }
      if (presence != RemoteBelay.Presence.HEARD) {
        throw new NoAnswerException(
            node
                + (presence == RemoteBelay.Presence.GONE
                    ? " left the graph"
                    : " stopped responding")
                + " before "
                + what);
      }
      if (clock.nanos() > deadline || Thread.currentThread().isInterrupted()) {
        throw new NoAnswerException("gave up waiting for " + node + " before " + what);
      }
    }
  }

  @Override
  public void close() {
    subscription.close();
  }
}
