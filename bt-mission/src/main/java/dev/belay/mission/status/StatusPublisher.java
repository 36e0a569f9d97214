package dev.belay.mission.status;

import dev.belay.mission.operator.BelayStatus;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes a node's status each second, and soon after a change. While nobody subscribes, it
 * builds nothing and sets no timer. Thread-safe.
 */
public final class StatusPublisher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StatusPublisher.class);
  private static final long PERIOD_NANOS = 1_000_000_000;
  private static final long LEAST_GAP_NANOS = 100_000_000;
  private static final long NEVER = Long.MAX_VALUE;

  private record Outlet(Publisher publisher, Function<BelayStatus, Message> encode) {}

  private final RosContext ros;
  private final Supplier<BelayStatus> status;
  private final List<Outlet> outlets = new CopyOnWriteArrayList<>();
  private volatile boolean heard;

  // Guarded by this. The status is never built under this lock.
  private Scheduler.Timer timer = () -> {};
  private long dueAt = NEVER;
  private long earliest = Long.MIN_VALUE;
  private boolean closed;

  /** It has no topic before {@link #start}. */
  public StatusPublisher(RosContext ros, Supplier<BelayStatus> status) {
    this.ros = ros;
    this.status = status;
  }

  /** Advertises the topics that the transport can carry. */
  public void start() {
    advertise("~/" + BelayStatus.TOPIC, "std_msgs/msg/String", now -> Map.of("data", now.toJson()));
    advertise("/diagnostics", "diagnostic_msgs/msg/DiagnosticArray", this::diagnostics);
    countSubscribers();
  }

  private Map<String, ?> diagnostics(BelayStatus now) {
    Instant time = ros.rosTime().instant();
    Map<String, ?> stamp = Map.of("sec", (int) time.getEpochSecond(), "nanosec", time.getNano());
    return Map.of("header", Map.of("stamp", stamp), "status", Diagnostics.of(now));
  }

  private void advertise(String topic, String type, Function<BelayStatus, Map<String, ?>> fields) {
    try {
      MessageLayout layout = ros.interfaces().message(type);
      Publisher publisher =
          ros.transport().publisher(ros.resolve(Remapping.Kind.TOPIC, topic), layout, Qos.DEFAULT);
      outlets.add(new Outlet(publisher, now -> layout.convert(fields.apply(now))));
      publisher.onPeersChanged(this::countSubscribers);
    } catch (TransportException | InterfaceException e) {
      LOG.warn("continuing without {}: {}", topic, e.getMessage());
    }
  }

  private synchronized void countSubscribers() {
    heard = outlets.stream().anyMatch(outlet -> !outlet.publisher().peers().isEmpty());
    changed();
  }

  /** Asks for the status to be published soon. It does not block. */
  public void changed() {
    if (heard) {
      publishBy(ros.scheduler().nanos());
    }
  }

  private synchronized void publishBy(long time) {
    long at = Math.max(time, earliest);
    if (!closed && at < dueAt) {
      Scheduler scheduler = ros.scheduler();
      timer.cancel();
      dueAt = at;
      // Not on the timers' thread, which repeats the cancels.
      timer = scheduler.at(at, () -> scheduler.dispatch(this::publishDue));
    }
  }

  private void publishDue() {
    synchronized (this) {
      long now = ros.scheduler().nanos();
      if (closed || now < dueAt) {
        return;
      }
      dueAt = NEVER;
      earliest = now + LEAST_GAP_NANOS;
      if (!heard) {
        return;
      }
      publishBy(now + PERIOD_NANOS);
    }
    publish();
  }

  private void publish() {
    BelayStatus now = status.get();
    for (Outlet outlet : outlets) {
      try {
        if (!outlet.publisher().peers().isEmpty()) {
          outlet.publisher().publish(outlet.encode().apply(now));
        }
      } catch (TransportException e) {
        LOG.debug("the status was not published: {}", e.getMessage());
      }
    }
  }

  /**
   * Publishes a last status, after any that is being published. The topics close with the
   * transport.
   */
  @Override
  public synchronized void close() {
    if (!closed && heard) {
      ros.scheduler().dispatch(this::publish);
    }
    closed = true;
    timer.cancel();
  }
}
