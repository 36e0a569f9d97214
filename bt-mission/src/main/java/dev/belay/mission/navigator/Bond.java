package dev.belay.mission.navigator;

import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The heartbeat that tells Nav2's lifecycle manager that a node is alive. Nav2's nodes do nothing
 * when the manager's heartbeat stops, so this class does not listen to it. Thread-safe.
 */
final class Bond implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Bond.class);

  /** Only for people who look at the topic. The manager has its own. */
  private static final double TIMEOUT_SECONDS = 4;

  private final Scheduler scheduler;
  private final Publisher publisher;
  private final Message status;
  private final double periodSeconds;
  private @Nullable Message beating;

  /**
   * Create it well before {@link #start}, so that the manager has discovered it. A period of 0
   * turns the bond off.
   */
  Bond(RosContext ros, double periodSeconds) {
    this.periodSeconds = periodSeconds;
    scheduler = ros.scheduler();
    status =
        ros.interfaces()
            .message("bond/msg/Status")
            .convert(
                Map.of(
                    "id",
                    ros.transport().node().name(),
                    "heartbeat_timeout",
                    TIMEOUT_SECONDS,
                    "heartbeat_period",
                    periodSeconds));
    publisher =
        ros.transport()
            .publisher(ros.resolve(Remapping.Kind.TOPIC, "bond"), status.layout(), Qos.DEFAULT);
  }

  synchronized void start() {
    if (periodSeconds > 0) {
      beating = status.with("instance_id", UUID.randomUUID().toString()).with("active", true);
      beat(beating);
    }
  }

  private synchronized void beat(Message alive) {
    if (alive.equals(beating)) {
      publish(alive);
      scheduler.at(scheduler.nanos() + (long) (periodSeconds * 1e9), () -> beat(alive));
    }
  }

  /** Tells the manager that the bond ends, so that it need not wait for a timeout. */
  synchronized void stop() {
    if (beating != null) {
      publish(beating.with("active", false));
      beating = null;
    }
  }

  private void publish(Message message) {
    try {
      publisher.publish(message);
    } catch (TransportException e) {
      LOG.debug("a heartbeat was not sent: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    stop();
    publisher.close();
  }
}
