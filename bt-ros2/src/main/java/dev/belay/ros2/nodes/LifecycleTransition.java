package dev.belay.ros2.nodes;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The transitions that a lifecycle node can be asked for. */
enum LifecycleTransition {
  CONFIGURE(LifecycleState.INACTIVE),
  CLEANUP(LifecycleState.UNCONFIGURED),
  ACTIVATE(LifecycleState.ACTIVE),
  DEACTIVATE(LifecycleState.INACTIVE),
  SHUTDOWN(LifecycleState.FINALIZED);

  final LifecycleState goal;

  LifecycleTransition(LifecycleState goal) {
    this.goal = goal;
  }

  static LifecycleTransition named(String name) {
    return Stream.of(values())
        .filter(known -> known.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a transition is configure, cleanup, activate, deactivate or shutdown, not \""
                        + name
                        + "\""));
  }

  /**
   * The first step to another state. An active node could be shut down at once, but Nav2's servers
   * stop their work only when they are deactivated.
   */
  static Optional<LifecycleTransition> toward(LifecycleState target, LifecycleState from) {
    return switch (from) {
      case UNCONFIGURED -> Optional.of(target == LifecycleState.FINALIZED ? SHUTDOWN : CONFIGURE);
      case INACTIVE -> Optional.of(target == LifecycleState.ACTIVE ? ACTIVATE : CLEANUP);
      case ACTIVE -> Optional.of(DEACTIVATE);
      case FINALIZED -> Optional.empty();
    };
  }

  boolean startsFrom(LifecycleState state) {
    return switch (this) {
      case CONFIGURE -> state == LifecycleState.UNCONFIGURED;
      case CLEANUP, ACTIVATE -> state == LifecycleState.INACTIVE;
      case DEACTIVATE -> state == LifecycleState.ACTIVE;
      case SHUTDOWN -> state != LifecycleState.FINALIZED;
    };
  }

  /**
   * As a lifecycle_msgs/msg/Transition. The label is needed: if only an id is given and it does not
   * fit the state, rclcpp answers with an uninitialized value.
   */
  Map<String, ?> fieldsFrom(LifecycleState state) {
    int id =
        switch (this) {
          case CONFIGURE -> 1;
          case CLEANUP -> 2;
          case ACTIVATE -> 3;
          case DEACTIVATE -> 4;
          case SHUTDOWN ->
              state == LifecycleState.UNCONFIGURED ? 5 : state == LifecycleState.INACTIVE ? 6 : 7;
        };
    return Map.of("id", id, "label", toString());
  }

  /** As ROS labels it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
