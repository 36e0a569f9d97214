package dev.belay.ros2.nodes;

import dev.belay.msg.Message;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The states in which a lifecycle node rests. */
enum LifecycleState {
  UNCONFIGURED(1),
  INACTIVE(2),
  ACTIVE(3),
  FINALIZED(4);

  /** From lifecycle_msgs/msg/State. */
  private final int id;

  LifecycleState(int id) {
    this.id = id;
  }

  /** Empty for a node that is in the middle of a transition. */
  static Optional<LifecycleState> of(Message state) {
    return Stream.of(values()).filter(known -> known.id == state.getInt("id")).findFirst();
  }

  static LifecycleState named(String name) {
    return Stream.of(values())
        .filter(known -> known.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a state is unconfigured, inactive, active or finalized, not \""
                        + name
                        + "\""));
  }

  /** As ROS labels it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
