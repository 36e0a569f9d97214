package dev.belay.ros2.action;

/** Who sent a goal, for logs and observers. */
@FunctionalInterface
public interface Sender {
  /** A short name, such as a node's path. */
  String label();
}
