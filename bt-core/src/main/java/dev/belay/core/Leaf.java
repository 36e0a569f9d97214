package dev.belay.core;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node without children. Extend this for a condition, or for an action that finishes within its
 * tick; for work that lasts, extend {@link StatefulAction}.
 */
public abstract non-sealed class Leaf extends Node {
  private static final Logger LOG = LoggerFactory.getLogger(Leaf.class);

  protected Leaf(NodeConfig config) {
    super(config);
  }

  /**
   * By default a pause stops a leaf as a halt does. Whether or not this is overridden, the leaf
   * gets no later {@link #onHalted} for the paused work.
   */
  @Override
  protected void onPaused() {
    onHalted();
  }

  /**
   * Takes the place of the first tick after a pause, or after a checkpoint was restored, for a leaf
   * that was RUNNING. By default a condition starts again. An action fails, since doing its work
   * twice may be unsafe; if it is safe, override this to start again or to go on.
   */
  protected Status onResume() {
    if (config.kind() == NodeKind.CONDITION) {
      onReset();
      return this instanceof StatefulAction action ? action.onStart() : tick();
    }
    String why = "it does not say how to resume; override onResume in " + getClass().getName();
    LOG.warn("{}: INTERRUPTED: {}", this, why);
    config.explainFailure("INTERRUPTED", why);
    return Status.FAILURE;
  }

  /** By default a leaf remembers nothing. */
  @Override
  protected void remember(Memory memory) {}

  /**
   * Whether this node is known to need more than one tick for its work, for checks at load; false
   * by default.
   */
  public boolean takesSeveralTicks() {
    return false;
  }
}
