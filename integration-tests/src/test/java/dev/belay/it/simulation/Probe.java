package dev.belay.it.simulation;

import dev.belay.core.Decorator;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeSpec;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Trees;

/** Tells the rules what really happens to a branch, as a user's own decorator would see it. */
final class Probe extends Decorator {
  enum Ending {
    SUCCEEDED,
    FAILED,
    THREW,
    HALTED
  }

  interface Listener {
    default void began(NodeConfig config) {}

    default void ticked() {}

    default void paused() {}

    default void ended(Ending ending) {}
  }

  private final Listener listener;
  private boolean underWay;
  private boolean threw;

  private Probe(NodeConfig config, Listener listener) {
    super(config);
    this.listener = listener;
  }

  static NodeSpec around(NodeSpec child, Listener listener) {
    return Trees.node(NodeType.decorator("Probe", config -> new Probe(config, listener)), child);
  }

  @Override
  protected Status tick() {
    markRunning();
    if (!underWay) {
      underWay = true;
      listener.began(config());
    }
    listener.ticked();
    threw = true;
    Status result = tickChild();
    threw = false;
    if (result != Status.RUNNING) {
      end(result == Status.SUCCESS ? Ending.SUCCEEDED : Ending.FAILED);
    }
    return result;
  }

  @Override
  protected void onPaused() {
    listener.paused();
  }

  @Override
  protected void onHalted() {
    end(threw ? Ending.THREW : Ending.HALTED);
  }

  private void end(Ending ending) {
    underWay = false;
    listener.ended(ending);
  }
}
