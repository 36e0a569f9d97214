package dev.belay.sim.kit;

import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Publishes what a test decides. Get one from {@link RosTestBench#publisher}.
 *
 * @param <T> the message
 */
public final class ScriptedPublisher<T> implements AutoCloseable {
  private final Transport transport;
  private final ManualClock clock;
  private final MessageType<T> type;
  private final MessageLayout layout;
  private final Publisher publisher;
  private Scheduler.Timer next = () -> {};

  ScriptedPublisher(
      Transport transport,
      ManualClock clock,
      MessageType<T> type,
      MessageLayout layout,
      String topic,
      Qos qos) {
    this.transport = transport;
    this.clock = clock;
    this.type = type;
    this.layout = layout;
    this.publisher = transport.publisher(topic, layout, qos);
  }

  /**
   * Publishes one message now. Unless the topic is latched, only trees that are already loaded
   * receive it.
   */
  public void publish(T message) {
    publisher.publish(type.toMessage(message, layout));
  }

  /** Publishes a message now and once each period, in place of what it repeated before. */
  public void publishEvery(Duration period, Supplier<T> message) {
    if (period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("the period must be above 0");
    }
    fallSilent();
    next = clock.after(period, () -> publishEvery(period, message));
    publish(message.get());
  }

  /** Stops repeating, and stays on the graph like a driver that hangs. */
  public void fallSilent() {
    next.cancel();
  }

  /** Leaves the graph. */
  @Override
  public void close() {
    fallSilent();
    transport.close();
  }
}
