package dev.belay.core;

/**
 * Is told what a tree does, on the thread that ticks or halts it. It must not block. It may call
 * {@link Tree#halt}, which then happens at the end of the tick. What it throws is logged and stops
 * nothing.
 */
public interface TreeObserver {
  /** A node's status changed. Resets to IDLE are included. */
  default void onTransition(Node node, Status from, Status to) {}

  /**
   * Within its tick, a node has given {@link NodeConfig#explainFailure} these texts. If both are
   * empty, it takes back what it said before.
   */
  default void onExplanation(NodeConfig node, String code, String reason) {}

  /** Within its tick, a node has given {@link NodeConfig#showReading} this value. */
  default void onReading(NodeConfig node, Object value) {}

  /**
   * A running node is about to get its {@code onHalted}; its running descendants have had theirs.
   *
   * @param order the node's place in this halt, from 0
   */
  default void onHalt(Node node, HaltCause cause, int order) {}

  /** A running node is about to be paused; its running descendants have been. It stays RUNNING. */
  default void onPause(Node node, HaltCause cause) {}

  /** A paused node is ticked again. A paused node that is halted instead gets {@link #onHalt}. */
  default void onResume(Node node) {}

  /** A {@code TryFinally}'s work has ended. Its cleanup starts once the inner ones are over. */
  default void onCleanupBegin(Cleanup cleanup) {}

  /** A cleanup is over, whether or not it has finished. */
  default void onCleanupEnd(Cleanup cleanup) {}

  /** A hook threw: {@code onHalted}, {@code _onHalted}, an {@code afterTick} task or the like. */
  default void onHookError(Node node, String hook, Throwable error) {}

  /** A tick threw. The halt of the whole tree follows. */
  default void onTickError(Throwable error) {}

  /**
   * The halt wait begins: the wait for the nodes that are stopping. It takes at most the halt
   * budget.
   */
  default void onHaltWaitBegin() {}

  /** The halt wait is over. */
  default void onHaltWaitEnd() {}

  /**
   * A tick is over, its wait included. The status is IDLE if it threw or the tree was halted. More
   * ticks then follow for any cleanups: their status is RUNNING while a cleanup is left, and then
   * IDLE.
   */
  default void onTickEnd(Status status) {}

  /** A halt of the whole tree between ticks is over, its wait included. */
  default void onTreeHalted(HaltCause cause) {}

  /** The tree has been halted and closed. Nothing follows. */
  default void onClosed() {}
}
