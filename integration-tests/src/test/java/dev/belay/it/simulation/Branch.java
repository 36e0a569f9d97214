package dev.belay.it.simulation;

/** A part of a random tree that is paused or cleaned up as one, as the simulation knows it. */
final class Branch {
  private final Branch parent;
  private final boolean isCleanup;

  /** Set from what the conditions and the operator did, and not from what the engine says. */
  boolean held;

  private Branch(Branch parent, boolean isCleanup) {
    this.parent = parent;
    this.isCleanup = isCleanup;
  }

  static Branch root() {
    return new Branch(null, false);
  }

  Branch part() {
    return new Branch(this, false);
  }

  Branch cleanup() {
    return new Branch(this, true);
  }

  boolean isPaused() {
    return held || (parent != null && parent.isPaused());
  }

  boolean isWithin(Branch other) {
    return this == other || (parent != null && parent.isWithin(other));
  }

  boolean isInACleanup() {
    return isCleanup || (parent != null && parent.isInACleanup());
  }
}
