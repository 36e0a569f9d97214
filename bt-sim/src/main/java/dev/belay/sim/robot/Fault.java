package dev.belay.sim.robot;

/** Trouble that can be switched on and off while the robot runs. */
public enum Fault {
  /**
   * Something that is on no map stands in front of the base. Paths are still planned, and the base
   * can turn and back up, but goals that drive forwards are aborted.
   */
  BLOCKED_PATH,
  /** The planner finds no path. */
  FAILING_PLANNER,
  /** Off the dock, the battery loses 2% a second. */
  DRAINING_BATTERY
}
