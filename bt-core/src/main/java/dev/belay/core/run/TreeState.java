package dev.belay.core.run;

/** The state of a tree. It belongs to the thread that is inside the tree's {@link Turnstile}. */
public enum TreeState {
  /** Loaded, and never ticked. */
  NEW,
  /** Halted before its first tick, which ends the run that was about to begin. */
  CALLED_OFF,
  /** The root is being ticked. */
  TICKING,
  /** Every node is being halted or closed, so a further halt has nothing to add. */
  HALTING,
  /** The halt wait for the nodes that are stopping, and then the nodes' tasks. */
  SETTLING,
  /** Between two ticks. */
  RESTING,
  /** Between two ticks, after a halt, which ends a run that is waiting. */
  HALTED,
  /** Its nodes have released their resources. */
  CLOSED;

  /** Whether a hook or an observer may be on the stack. */
  public boolean isBusy() {
    return this == TICKING || this == HALTING || this == SETTLING;
  }

  /** The state after a halt between ticks. */
  public TreeState afterHalt() {
    return this == NEW || this == CALLED_OFF ? CALLED_OFF : HALTED;
  }
}
