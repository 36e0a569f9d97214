package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;

/** The controls that start at their first child on every tick. */
abstract class Reactive extends Control {
  private final Status goOn;
  private final String endRule;

  Reactive(NodeConfig config, Status goOn) {
    super(config);
    this.goOn = goOn;
    this.endRule =
        goOn == Status.SUCCESS ? "an earlier child failed" : "an earlier child succeeded";
  }

  @Override
  protected final Status tick() {
    boolean allSkipped = true;
    markRunning();
    for (int i = 0; i < childCount(); i++) {
      Status result = tickChild(i);
      if (result == goOn) {
        allSkipped = false;
      } else if (result == Status.SKIPPED) {
        resetChild(i);
      } else if (result == Status.RUNNING) {
        resetChildrenExcept(i, "an earlier child is running");
        return result;
      } else {
        resetChildren(endRule);
        return result;
      }
    }
    resetChildren();
    return allSkipped ? Status.SKIPPED : goOn;
  }
}
