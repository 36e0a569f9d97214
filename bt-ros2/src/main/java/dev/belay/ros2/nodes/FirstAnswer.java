package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.ros2.RosContext;

/**
 * The one time that a condition which needs the network may be RUNNING: until its first answer, for
 * at most {@code discovery_timeout}. If it were RUNNING later, a reactive parent would halt its
 * sibling.
 */
public final class FirstAnswer {
  private final NodeConfig config;
  private boolean waiting;
  private boolean over;
  private long since;

  /** For the node of this config, whose {@code discovery_timeout} is 5 s if it has no such port. */
  public FirstAnswer(NodeConfig config) {
    this.config = config;
  }

  /** Call it on a tick that has data. The wait is over for good. */
  public void arrived() {
    over = true;
  }

  /**
   * Call it on a tick that has no data: whether to be RUNNING, or else give the cautious answer.
   */
  public boolean isAwaited() {
    if (!over) {
      long now = config.service(RosContext.class).scheduler().nanos();
      if (!waiting) {
        waiting = true;
        since = now;
      }
      over = now - since >= RosPorts.nanos(config, RosPorts.DISCOVERY_TIMEOUT);
    }
    return !over;
  }

  /** Allows the wait again. */
  public void reset() {
    waiting = false;
    over = false;
  }
}
