package dev.belay.core;

/**
 * A node without children. Extend this for a condition, or for an action that finishes within its
 * tick; for work that lasts, extend {@link StatefulAction}.
 */
public abstract non-sealed class Leaf extends Node {
  protected Leaf(NodeConfig config) {
    super(config);
  }

  /**
   * Whether this node is known to need more than one tick for its work, for checks at load; false
   * by default.
   */
  public boolean takesSeveralTicks() {
    return false;
  }
}
