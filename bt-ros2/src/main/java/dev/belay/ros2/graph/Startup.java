package dev.belay.ros2.graph;

import dev.belay.core.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first part of a ROS node's life, in which the rest of the robot may still be starting. A tree
 * node that has not yet seen its server, topic or transform waits until this time is over.
 * Thread-safe.
 */
public final class Startup {
  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

  /** Discovery takes a moment even on a robot that is up, which is not worth a log line. */
  private static final long QUIET_NANOS = 1_000_000_000;

  private static final int MOST_TOLD = 1_000;

  private final Clock clock;
  private final long end;
  private final Set<String> told = ConcurrentHashMap.newKeySet();

  /** Begins now, on a monotonic clock. */
  public Startup(Clock clock, Duration timeout) {
    this.clock = clock;
    this.end = clock.nanos() + timeout.toNanos();
  }

  /** What is left of the start-up time; zero once it is over. */
  public Duration left() {
    return Duration.ofNanos(Math.max(0, end - clock.nanos()));
  }

  /**
   * Logs what a node is waiting for, once for each text.
   *
   * @param sinceNanos when that wait began
   * @param awaited such as "the topic /odom"
   */
  public void tell(long sinceNanos, Supplier<String> awaited) {
    if (clock.nanos() - sinceNanos >= QUIET_NANOS && !left().isZero() && told.size() < MOST_TOLD) {
      String what = awaited.get();
      if (told.add(what)) {
        LOG.info("waiting for {}; start-up has {} s left", what, left().toSeconds());
      }
    }
  }
}
