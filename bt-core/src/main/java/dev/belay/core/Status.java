package dev.belay.core;

/** What a node last returned, or IDLE. The ordinals are BehaviorTree.CPP's codes. */
public enum Status {
  /** Not started, or reset. A tick never returns this, except a tree's tick that was halted. */
  IDLE,
  /** Started, and to be ticked again. */
  RUNNING,
  SUCCESS,
  FAILURE,
  /** Not run, because of a precondition. */
  SKIPPED;

  /** Whether this is SUCCESS or FAILURE. */
  public boolean isCompleted() {
    return this == SUCCESS || this == FAILURE;
  }

  /** SUCCESS for true, FAILURE for false. */
  public static Status of(boolean success) {
    return success ? SUCCESS : FAILURE;
  }
}
