package dev.belay.ros2;

/** What is left to do of a goal that was interrupted: see {@link RosActionNode#remainder}. */
public sealed interface Remainder<G> {
  /** Nothing says what is safe, so the node fails with {@code INTERRUPTED}. */
  record Unknown<G>() implements Remainder<G> {}

  /** The goal is built again from the node's ports, and sent. */
  record Again<G>() implements Remainder<G> {}

  /** This goal does the rest. */
  record Part<G>(G goal) implements Remainder<G> {}

  /** The work is done, so the node succeeds. */
  record Nothing<G>() implements Remainder<G> {}

  /**
   * {@link Again} if the goal does the same from wherever the robot is, and else {@link Unknown}.
   */
  static <G> Remainder<G> againIf(boolean isAbsolute) {
    return isAbsolute ? new Again<>() : new Unknown<>();
  }
}
