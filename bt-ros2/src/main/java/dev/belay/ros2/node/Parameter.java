package dev.belay.ros2.node;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The ROS parameters that a Belay node has. */
enum Parameter {
  TICK_PERIOD(Kind.MILLIS, "The longest time between ticks, in milliseconds"),
  HALT_BUDGET(Kind.MILLIS, "How long a halt waits for its goals to end, in milliseconds"),
  STOP_TIMEOUT(Kind.MILLIS, "How long a goal may take to stop, in milliseconds"),
  USE_SIM_TIME(Kind.FLAG, "Whether the tree's time is that of /clock"),
  STARTUP_TIMEOUT(Kind.MILLIS, "How long the rest of the robot may take to start, in milliseconds"),
  LEASE(Kind.MILLIS, "How long goals may run while nothing watches them, in milliseconds"),
  GLOBAL_FRAME(Kind.NAME, "The frame that Nav2's nodes measure in"),
  ROBOT_BASE_FRAME(Kind.NAME, "The robot's frame"),
  ODOM_TOPIC(Kind.NAME, "The odometry's topic"),
  TRANSFORM_TOLERANCE(
      Kind.AMOUNT,
      "The shortest time to wait for a transform, and for which it stays fresh, in seconds"),
  GOAL_REACHED_TOL(Kind.AMOUNT, "How near a goal counts as reached, in metres");

  /** What a value is: a Long, a Boolean, a String or a Double. */
  enum Kind {
    MILLIS(2, "integer_value"),
    FLAG(1, "bool_value"),
    NAME(4, "string_value"),
    AMOUNT(3, "double_value");

    /** From rcl_interfaces/msg/ParameterType. */
    final int type;

    /** The field of rcl_interfaces/msg/ParameterValue that holds such a value. */
    final String field;

    Kind(int type, String field) {
      this.type = type;
      this.field = field;
    }
  }

  /** An hour. */
  static final long MAX_MILLIS = 3_600_000;

  private static final int MAX_AMOUNT = 3_600;

  final String id = name().toLowerCase(Locale.ROOT);
  final Kind kind;
  final String description;

  Parameter(Kind kind, String description) {
    this.kind = kind;
    this.description = description;
  }

  static Optional<Parameter> named(String id) {
    return Stream.of(values()).filter(parameter -> parameter.id.equals(id)).findAny();
  }

  static List<String> ids() {
    return Stream.of(values()).map(parameter -> parameter.id).toList();
  }

  long minMillis() {
    return this == LEASE ? 100 : this == TICK_PERIOD || this == STOP_TIMEOUT ? 1 : 0;
  }

  /** Whether it can be set only at the start. */
  boolean isReadOnly() {
    return this == USE_SIM_TIME || this == STARTUP_TIMEOUT;
  }

  /** Whether Nav2's navigator has it too. */
  boolean isNavigators() {
    return kind == Kind.NAME || kind == Kind.AMOUNT;
  }

  Object valueIn(NodeParameters all) {
    NavigationParameters navigation = all.navigation();
    return switch (this) {
      case TICK_PERIOD -> all.tickPeriod().toMillis();
      case HALT_BUDGET -> all.haltBudget().toMillis();
      case STOP_TIMEOUT -> all.stopTimeout().toMillis();
      case USE_SIM_TIME -> all.useSimTime();
      case STARTUP_TIMEOUT -> all.startupTimeout().toMillis();
      case LEASE -> all.lease().toMillis();
      case GLOBAL_FRAME -> navigation.globalFrame();
      case ROBOT_BASE_FRAME -> navigation.robotBaseFrame();
      case ODOM_TOPIC -> navigation.odomTopic();
      case TRANSFORM_TOLERANCE -> navigation.transformTolerance().toNanos() / 1e9;
      case GOAL_REACHED_TOL -> navigation.goalReachedTolerance();
    };
  }

  /**
   * The parameters with this one changed.
   *
   * @throws RosArgumentException if the value does not fit
   */
  NodeParameters setIn(NodeParameters all, Object value) {
    NavigationParameters navigation = all.navigation();
    return new NodeParameters(
        this == TICK_PERIOD ? millis(value) : all.tickPeriod(),
        this == HALT_BUDGET ? millis(value) : all.haltBudget(),
        this == STOP_TIMEOUT ? millis(value) : all.stopTimeout(),
        this == USE_SIM_TIME ? flag(value) : all.useSimTime(),
        this == STARTUP_TIMEOUT ? millis(value) : all.startupTimeout(),
        this == LEASE ? millis(value) : all.lease(),
        new NavigationParameters(
            this == GLOBAL_FRAME ? text(value) : navigation.globalFrame(),
            this == ROBOT_BASE_FRAME ? text(value) : navigation.robotBaseFrame(),
            this == ODOM_TOPIC ? text(value) : navigation.odomTopic(),
            this == TRANSFORM_TOLERANCE
                ? Duration.ofNanos(Math.round(amount(value) * 1e9))
                : navigation.transformTolerance(),
            this == GOAL_REACHED_TOL ? amount(value) : navigation.goalReachedTolerance()));
  }

  // Even 3.0 is refused, since it was probably meant as seconds.
  private Duration millis(Object value) {
    if (value instanceof Long millis && millis >= minMillis() && millis <= MAX_MILLIS) {
      return Duration.ofMillis(millis);
    }
    throw misfit("a whole number of milliseconds from " + minMillis() + " to " + MAX_MILLIS, value);
  }

  private boolean flag(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    throw misfit("true or false", value);
  }

  private String text(Object value) {
    if (value instanceof String text && !text.isBlank()) {
      return text.strip();
    }
    throw misfit("a name", value);
  }

  private double amount(Object value) {
    if (value instanceof Number number
        && number.doubleValue() >= 0
        && number.doubleValue() <= MAX_AMOUNT) {
      return number.doubleValue();
    }
    throw misfit("a number from 0 to " + MAX_AMOUNT, value);
  }

  private RosArgumentException misfit(String wanted, Object value) {
    String given = value instanceof String ? "the text \"" + value + "\"" : value.toString();
    return new RosArgumentException(id + " must be " + wanted + ", not " + given);
  }
}
