package dev.belay.core;

/**
 * A node that decides which of its children to tick. It need not clean up after itself: when it
 * finishes, throws or is halted, the engine halts the children that still run.
 *
 * <p>A finished child keeps its status until it is reset, and a finished action does not start
 * again before that.
 */
public abstract non-sealed class Control extends Node {
  private static final String DEFAULT_RULE = "no longer needs the child";

  private final int childCount;

  protected Control(NodeConfig config) {
    super(config);
    childCount = config.childCount();
  }

  /** The number of children. It is known in the constructor too. */
  protected final int childCount() {
    return childCount;
  }

  /** What a child last returned, or IDLE if it has not been ticked since its reset. */
  protected final Status childStatus(int index) {
    return children[index].status();
  }

  /** Ticks a child. Never returns IDLE. */
  protected final Status tickChild(int index) {
    return children[index].execute();
  }

  /** Makes a child IDLE, halting it if it is running. */
  protected final void resetChild(int index) {
    resetChild(index, DEFAULT_RULE);
  }

  /** As {@link #resetChild(int)}, with a few words for {@link HaltCause#rule}. */
  protected final void resetChild(int index, String rule) {
    children[index].resetBy(this, rule);
  }

  /** Makes all children IDLE, halting the running ones, in declaration order. */
  protected final void resetChildren() {
    resetChildren(DEFAULT_RULE);
  }

  /** As {@link #resetChildren()}, with a few words for {@link HaltCause#rule}. */
  protected final void resetChildren(String rule) {
    resetAllBut(-1, rule);
  }

  /** As {@link #resetChildren(String)}, but leaves one child as it is. */
  protected final void resetChildrenExcept(int index, String rule) {
    resetAllBut(index, rule);
  }

  /**
   * Stops a child's running leaves and timers, and keeps its progress. Ticking it again resumes it.
   *
   * @param rule a few words for {@link HaltCause#rule}
   */
  protected final void pauseChild(int index, String rule) {
    engine.pause(children[index], this, rule);
  }

  /** Whether an action or a user's node is running in a child. Built-in controls do not count. */
  protected final boolean isChildAtWork(int index) {
    return children[index].hasWorkUnderWay();
  }

  /** Whether a halt goes through the children from last to first; false by default. */
  protected boolean haltsInReverse() {
    return false;
  }

  /**
   * Whether two children can be running at the end of a tick, for checks at load; false by default.
   */
  public boolean runsChildrenTogether() {
    return false;
  }
}
