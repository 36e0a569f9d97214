package dev.belay.ros2.action;

import java.util.Optional;

/** Who sent a goal, for logs and observers. */
@FunctionalInterface
public interface Sender {
  /** A short name, such as a node's path. */
  String label();

  /** The lease of the sender's goals. With none, they need only that this process keeps running. */
  default Optional<Lease> lease() {
    return Optional.empty();
  }

  /** Whether it is a part of a cleanup, whose goals a shutdown lets run. */
  default boolean isCleanup() {
    return false;
  }

  /** Whether its goals wait for the leftovers of an earlier run to stop. */
  default boolean waitsForStop() {
    return true;
  }
}
