package dev.belay.core;

/** The controls whose first child chooses between the second and the third. */
abstract class Branches extends Control {
  private static final String WRONG_COUNT = "takes 2 or 3 children";

  private Branches(NodeConfig config) {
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
    Status result = index < children.length ? tickChild(index) : Status.FAILURE;
    if (result != Status.RUNNING) {
      resetChildren("the condition failed");
    }
    return result;
  }

  /** Tests the condition once. */
  static final class IfThenElse extends Branches {
    IfThenElse(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      Status condition = children[0].isCompleted() ? childStatus(0) : tickCondition();
      return condition == Status.RUNNING
          ? condition
          : tickBranch(condition == Status.SUCCESS ? 1 : 2);
    }
  }

  /** Tests the condition on every tick. */
  static final class WhileDoElse extends Branches {
    WhileDoElse(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      Status condition = tickCondition();
      if (condition == Status.RUNNING) {
        // No branch is ticked meanwhile. One that is only between two children may keep its place.
        for (int i = 1; i < children.length; i++) {
          if (children[i].hasWorkUnderWay()) {
            resetChild(i, "the condition is running");
          }
        }
        return condition;
      }
      int branch = condition == Status.SUCCESS ? 1 : 2;
      resetChildrenExcept(branch, "the condition changed");
      return tickBranch(branch);
    }
  }
}
