package dev.belay.ros2.node;

import dev.belay.core.TreeOptions;
import dev.belay.ros2.RosContext;
import java.time.Duration;

/** The values of a node's ROS parameters. */
public record NodeParameters(
    Duration tickPeriod,
    Duration haltBudget,
    Duration stopTimeout,
    boolean useSimTime,
    Duration startupTimeout,
    Duration lease,
    NavigationParameters navigation) {
  /** What a node has unless it is told otherwise. */
  public static final NodeParameters DEFAULTS =
      new NodeParameters(
          TreeOptions.defaults().tickPeriod(),
          TreeOptions.defaults().haltBudget(),
          RosContext.DEFAULT_STOP_TIMEOUT,
          false);

  /** With the defaults of {@code startup_timeout}, of {@code lease} and of Nav2's parameters. */
  public NodeParameters(
      Duration tickPeriod, Duration haltBudget, Duration stopTimeout, boolean useSimTime) {
    this(
        tickPeriod,
        haltBudget,
        stopTimeout,
        useSimTime,
        RosContext.DEFAULT_STARTUP_TIMEOUT,
        RosContext.DEFAULT_LEASE,
        NavigationParameters.DEFAULTS);
  }
}
