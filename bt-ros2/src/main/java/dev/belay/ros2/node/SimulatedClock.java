package dev.belay.ros2.node;

import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.ros2.transport.Qos;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time of the latest message on {@code /clock}, and zero before the first. */
final class SimulatedClock implements Clock, InstantSource {
  /** Best effort, so that it receives from every publisher. */
  static final Qos QOS = new Qos(false, false, 1);

  final CompletableFuture<Boolean> started = new CompletableFuture<>();
  private volatile long nanos;

  void receive(Message message) {
    nanos =
        TimeUnit.SECONDS.toNanos(message.getLong("clock.sec")) + message.getLong("clock.nanosec");
    started.complete(true);
  }

  @Override
  public long nanos() {
    return nanos;
  }

  @Override
  public Instant instant() {
    return Instant.EPOCH.plusNanos(nanos);
  }
}
