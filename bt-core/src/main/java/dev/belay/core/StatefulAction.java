package dev.belay.core;

/**
 * A leaf whose work lasts several ticks.
 *
 * <p>An action that has finished starts again only after its parent has reset it. Until then a tick
 * returns its result again. A node that is registered as a condition starts again at once.
 */
public abstract class StatefulAction extends Leaf {
  protected StatefulAction(NodeConfig config) {
    super(config);
  }

  /** Starts the work, without blocking. Returns RUNNING if it goes on. */
  protected abstract Status onStart();

  /** Looks at the work, without blocking. Called on each tick while the node is RUNNING. */
  protected abstract Status onRunning();

  /** Stops the work. Called only while the node is RUNNING, once. */
  @Override
  protected abstract void onHalted();

  @Override
  protected final Status tick() {
    if (isRunning()) {
      return onRunning();
    }
    return isFresh() || config.kind() == NodeKind.CONDITION ? onStart() : status();
  }
}
