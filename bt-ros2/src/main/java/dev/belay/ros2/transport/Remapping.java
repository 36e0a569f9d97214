package dev.belay.ros2.transport;

/** Renames topics, services and actions, as {@code --ros-args -r} does. */
@FunctionalInterface
public interface Remapping {
  /** Renames nothing. */
  Remapping NONE = (kind, name) -> name;

  /** What a name is the name of. */
  enum Kind {
    TOPIC,
    SERVICE,
    ACTION
  }

  /** Takes a fully qualified name, and returns the one to use. */
  String apply(Kind kind, String name);
}
