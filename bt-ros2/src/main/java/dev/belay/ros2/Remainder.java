package dev.belay.ros2;

/** What is left to do of a goal that was interrupted: see {@link RosActionNode#remainder}. */
public sealed interface Remainder<G> {
  /** It is not known how to go on safely, so the node fails with {@code INTERRUPTED}. */
  record Unknown<G>() implements Remainder<G> {}

  /** The goal is built again from the node's ports, and sent. */
  record Again<G>() implements Remainder<G> {}

  /** The given goal is sent, to do the rest of the work. */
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
