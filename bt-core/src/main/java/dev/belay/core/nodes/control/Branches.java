package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;

/** The controls whose first child chooses between the second and the third. */
abstract class Branches extends Control {
  private static final String WRONG_COUNT = "takes 2 or 3 children";

  Branches(NodeConfig config) {
    super(config);
    if (!hasRightCount()) {
      config.reportError(
          WRONG_COUNT + ", not " + childCount(), "give a condition and one or two branches");
    }
  }

  private boolean hasRightCount() {
    return childCount() == 2 || childCount() == 3;
  }

  final Status tickCondition() {
    if (!hasRightCount()) {
      throw new IllegalStateException(WRONG_COUNT);
    }
    markRunning();
    Status result = tickChild(0);
    if (result == Status.SKIPPED) {
      throw new IllegalStateException("its condition was skipped, so no branch applies");
    }
    return result;
  }

  /** A branch that is not there fails. */
  final Status tickBranch(int index) {
    Status result = index < childCount() ? tickChild(index) : Status.FAILURE;
    if (result != Status.RUNNING) {
      resetChildren("the condition failed");
    }
    return result;
  }
}
