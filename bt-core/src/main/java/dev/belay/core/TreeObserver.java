package dev.belay.core;

/**
 * Hears what a tree does, on the thread that ticks or halts it. It must not block. It may call
 * {@link Tree#halt}, which then happens at the end of the tick. What it throws is logged and stops
 * nothing.
 */
public interface TreeObserver {
  /** A node's status changed. Resets to IDLE are included. */
  default void onTransition(Node node, Status from, Status to) {}

  /**
   * A running node is about to get its {@code onHalted}; its running descendants have had theirs.
   *
   * @param order the node's place in this halt, from 0
   */
  default void onHalt(Node node, HaltCause cause, int order) {}

  /** A hook threw: {@code onHalted}, {@code _onHalted}, an {@code afterTick} task or the like. */
  default void onHookError(Node node, String hook, Throwable error) {}

  /** A tick threw. The halt of the whole tree follows. */
  default void onTickError(Throwable error) {}

  /** The one wait for the nodes that are stopping begins. It takes at most the halt budget. */
  default void onHaltWaitBegin() {}

  /** That wait is over. */
  default void onHaltWaitEnd() {}

  /** A tick is over, its wait included. The status is IDLE if it threw or the tree was halted. */
  default void onTickEnd(Status status) {}

  /** A halt of the whole tree between ticks is over, its wait included. */
  default void onTreeHalted(HaltCause cause) {}

  /** The tree has been halted and closed. Nothing follows. */
  default void onClosed() {}
}
