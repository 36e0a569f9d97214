package dev.belay.ros2.node;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The ROS parameters that a Belay node has. */
enum Parameter {
  TICK_PERIOD("tick_period", 1, "The longest time between ticks, in milliseconds"),
  HALT_BUDGET("halt_budget", 0, "How long a halt waits for its goals to end, in milliseconds"),
  STOP_TIMEOUT("stop_timeout", 1, "How long a goal may take to stop, in milliseconds"),
  USE_SIM_TIME("use_sim_time", 0, "Whether the tree's time is that of /clock");

  /** An hour. */
  static final long MAX_MILLIS = 3_600_000;

  final String id;
  final long minMillis;
  final String description;

  Parameter(String id, long minMillis, String description) {
    this.id = id;
    this.minMillis = minMillis;
    this.description = description;
  }

  static Optional<Parameter> named(String id) {
    return Stream.of(values()).filter(parameter -> parameter.id.equals(id)).findAny();
  }

  /** A Long or a Boolean. */
  Object valueIn(NodeParameters all) {
    return switch (this) {
      case TICK_PERIOD -> all.tickPeriod().toMillis();
      case HALT_BUDGET -> all.haltBudget().toMillis();
      case STOP_TIMEOUT -> all.stopTimeout().toMillis();
      case USE_SIM_TIME -> all.useSimTime();
    };
  }

  /**
   * The parameters with this one changed.
   *
   * @throws RosArgumentException if the value does not fit
   */
  NodeParameters setIn(NodeParameters all, Object value) {
    return new NodeParameters(
        this == TICK_PERIOD ? millis(value) : all.tickPeriod(),
        this == HALT_BUDGET ? millis(value) : all.haltBudget(),
        this == STOP_TIMEOUT ? millis(value) : all.stopTimeout(),
        this == USE_SIM_TIME ? flag(value) : all.useSimTime());
  }

  // Not even 3.0 passes, since it was probably meant as seconds.
  private Duration millis(Object value) {
    if (value instanceof Long millis && millis >= minMillis && millis <= MAX_MILLIS) {
      return Duration.ofMillis(millis);
    }
    throw misfit("a whole number of milliseconds from " + minMillis + " to " + MAX_MILLIS, value);
  }

  private boolean flag(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    throw misfit("true or false", value);
  }

  private RosArgumentException misfit(String wanted, Object value) {
    String given = value instanceof String ? "the text \"" + value + "\"" : value.toString();
    return new RosArgumentException(id + " must be " + wanted + ", not " + given);
  }
}
