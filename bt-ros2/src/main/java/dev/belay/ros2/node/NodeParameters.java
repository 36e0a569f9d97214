package dev.belay.ros2.node;

import dev.belay.ros2.RosContext;
import java.time.Duration;

/** The values of a node's ROS parameters. */
public record NodeParameters(
    Duration tickPeriod,
    Duration haltBudget,
    Duration stopTimeout,
    boolean useSimTime,
    Duration startupTimeout,
    NavigationParameters navigation) {
  /** With the defaults of {@code startup_timeout} and of Nav2's parameters. */
  public NodeParameters(
      Duration tickPeriod, Duration haltBudget, Duration stopTimeout, boolean useSimTime) {
    this(
        tickPeriod,
        haltBudget,
        stopTimeout,
        useSimTime,
        RosContext.DEFAULT_STARTUP_TIMEOUT,
        NavigationParameters.DEFAULTS);
  }
}
