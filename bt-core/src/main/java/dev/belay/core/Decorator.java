package dev.belay.core;

/**
 * A node with one child. It need not clean up after itself: when it finishes, throws or is halted,
 * the engine halts the child if that still runs.
 */
public abstract non-sealed class Decorator extends Node {
  protected Decorator(NodeConfig config) {
    super(config);
  }

  /** The child's status, without ticking it. */
  protected final Status childStatus() {
    return children[0].status();
  }

  /** Ticks the child, and resets it if it has finished. Never returns IDLE. */
  protected final Status tickChild() {
    Status result = children[0].execute();
    if (result.isCompleted()) {
      resetChild();
    }
    return result;
  }

  /** Makes the child IDLE, halting it if it is running. */
  protected final void resetChild() {
    resetChild("no longer needs the child");
  }

  /** As {@link #resetChild()}, with a few words for {@link HaltCause#rule}. */
  protected final void resetChild(String rule) {
    children[0].resetBy(this, rule);
  }
}
