package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.ros2.RosContext;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * The one time that a condition which needs the network may be RUNNING: until its first answer, for
 * at most {@code discovery_timeout} or, if the tree gives none, for the rest of start-up. If it
 * were RUNNING later, a reactive parent would halt its sibling.
 */
public final class FirstAnswer {
  private final NodeConfig config;
  private final long leastNanos;
  private boolean seen;
  private boolean waiting;
  private boolean over;
  private long since;

  /** For the node of this config, whose {@code discovery_timeout} is 5 s if it has no such port. */
  public FirstAnswer(NodeConfig config) {
    this(config, Duration.ZERO);
  }

  /** Waits at least this long, unless the tree gives a {@code discovery_timeout}. */
  public FirstAnswer(NodeConfig config, Duration least) {
    this.config = config;
    this.leastNanos = config.isGiven(RosPorts.DISCOVERY_TIMEOUT) ? 0 : least.toNanos();
  }

  /**
   * The other end is there, so the start-up time no longer counts. A wait that the start-up time
   * made longer starts again.
   */
  void found() {
    if (!seen && RosPorts.awaitsStartup(config)) {
      waiting = false;
    }
    seen = true;
  }

  /** Call it on a tick that has data. The wait is over, and does not start again. */
  public void arrived() {
    over = true;
  }

  /**
   * Call it on a tick that has no data: whether to be RUNNING, or else give the cautious answer.
   */
  public boolean isAwaited() {
    return isAwaited(() -> "the first answer to " + config);
  }

  /** As {@link #isAwaited()}, with what to tell a user who waits, such as "the topic /odom". */
  public boolean isAwaited(Supplier<String> awaited) {
    if (!over) {
      RosContext ros = config.service(RosContext.class);
      long now = ros.scheduler().nanos();
      if (!waiting) {
        waiting = true;
        since = now;
      }
      if (!seen && RosPorts.awaitsStartup(config)) {
        ros.startup().tell(since, awaited);
      } else {
        over =
            now - since >= Math.max(leastNanos, RosPorts.nanos(config, RosPorts.DISCOVERY_TIMEOUT));
      }
    }
    return !over;
  }

  /** Allows the wait again. */
  public void reset() {
    seen = false;
    waiting = false;
    over = false;
  }
}
