package dev.belay.ros2.node;

import java.time.Duration;

/**
 * The values of {@code tick_period}, {@code halt_budget}, {@code stop_timeout} and {@code
 * use_sim_time}.
 */
public record NodeParameters(
    Duration tickPeriod, Duration haltBudget, Duration stopTimeout, boolean useSimTime) {}
