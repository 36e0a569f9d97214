package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import dev.belay.msg.Cdr;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageSchema;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.action.protocol.Hold;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes stop messages, each on a publisher that lasts until it is closed. Thread-safe. */
final class StopPublishers {
  private static final Logger LOG = LoggerFactory.getLogger(StopPublishers.class);

  /**
   * A new publisher reaches nobody until discovery is over. If it has no subscriber after this
   * time, there is none.
   */
  private static final long DISCOVERY = 2 * SECOND;

  private record Key(String topic, MessageSchema schema) {}

  /** A publisher, with the messages that wait for its first subscriber. */
  private record Outlet(
      MessageLayout layout, Publisher publisher, long discoveredAt, Set<StopMessage> waiting) {
    boolean isDiscovering(long now) {
      return now < discoveredAt && publisher.peers().isEmpty();
    }
  }

  private final Transport transport;
  private final Scheduler scheduler;
  private final Runnable changed;
  private final Map<Key, Outlet> outlets = new LinkedHashMap<>();

  StopPublishers(Transport transport, Scheduler scheduler, Runnable changed) {
    this.transport = transport;
    this.scheduler = scheduler;
    this.changed = changed;
  }

  /** Throws {@link TransportException} if the transport cannot carry the message. */
  void prepare(StopMessage message) {
    outletOf(message);
  }

  private synchronized Outlet outletOf(StopMessage message) {
    var key = new Key(message.topic(), message.schema());
    Outlet outlet = outlets.get(key);
    if (outlet == null) {
      MessageLayout layout = key.schema().layout();
      outlet =
          new Outlet(
              layout,
              transport.publisher(key.topic(), layout, Qos.DEFAULT),
              scheduler.nanos() + DISCOVERY,
              new LinkedHashSet<>());
      outlets.put(key, outlet);
      outlet.publisher().onPeersChanged(this::flush);
      scheduler.at(outlet.discoveredAt(), this::flush);
    }
    return outlet;
  }

  /**
   * A goal waits until its own stop messages could be received, and until no stop message of an
   * earlier goal can still stop it.
   */
  synchronized @Nullable Hold holdOf(List<StopMessage> messages) {
    boolean waits = !outlets.isEmpty() && busyUntil() != LONG_AGO;
    for (StopMessage message : messages) {
      try {
        Outlet outlet = outletOf(message);
        Optional<String> mismatch = outlet.publisher().typeMismatch();
        if (mismatch.isPresent()) {
          return Hold.refusal(FailureReason.TYPE_MISMATCH, mismatch.get());
        }
        if (message.isEssential() && outlet.publisher().peers().isEmpty()) {
          return new Hold(
              FailureReason.SERVER_UNAVAILABLE,
              "nothing subscribes to " + message.topic() + ", so the goal could not be stopped",
              SendOptions.DEFAULT_TIMEOUT);
        }
        waits |= outlet.isDiscovering(scheduler.nanos());
      } catch (TransportException e) {
        return Hold.refusal(
            FailureReason.TRANSPORT_ERROR,
            "its stop message cannot be published: " + e.getMessage());
      }
    }
    return waits
        ? new Hold(
            FailureReason.TRANSPORT_ERROR,
            "stop messages are waiting for subscribers",
            Duration.ofNanos(10 * DISCOVERY))
        : null;
  }

  synchronized void publish(StopMessage message) {
    try {
      Outlet outlet = outletOf(message);
      if (outlet.isDiscovering(scheduler.nanos())) {
        outlet.waiting().add(message);
      } else {
        outlet.publisher().publish(Cdr.decode(outlet.layout(), message.cdr()));
      }
    } catch (TransportException e) {
      scheduler.dispatchUrgently(
          () ->
              Alarms.raise(
                  LOG,
                  "the stop message on "
                      + message.topic()
                      + " was not published: "
                      + e.getMessage()));
    }
  }

  private void flush() {
    synchronized (this) {
      for (Outlet outlet : List.copyOf(outlets.values())) {
        List<StopMessage> due = List.copyOf(outlet.waiting());
        outlet.waiting().clear();
        due.forEach(this::publish);
      }
    }
    changed.run();
  }

  /** By when every message will have been published. */
  synchronized long busyUntil() {
    return outlets.values().stream()
        .filter(outlet -> !outlet.waiting().isEmpty())
        .mapToLong(Outlet::discoveredAt)
        .max()
        .orElse(LONG_AGO);
  }

  synchronized void close() {
    flush();
    outlets.values().forEach(outlet -> outlet.publisher().close());
  }
}
