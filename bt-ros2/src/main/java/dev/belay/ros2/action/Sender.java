package dev.belay.ros2.action;

import java.util.Optional;

/** Who sent a goal, for logs and observers. */
@FunctionalInterface
public interface Sender {
  /** A short name, such as a node's path. */
  String label();

  /** What keeps its goals running. With none, they need only a process that runs. */
  default Optional<Lease> lease() {
    return Optional.empty();
  }

  /** Whether it is a part of a cleanup, whose goals a shutdown lets run. */
  default boolean isCleanup() {
    return false;
  }

  /** Whether its goals wait for those that an earlier run left behind. */
  default boolean waitsForStop() {
    return true;
  }
}
