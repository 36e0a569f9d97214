package dev.belay.sim.robot;

/** Trouble that can be switched on and off while the robot runs. */
public enum Fault {
  /**
   * Something that is on no map stands in front of the base. Paths are still planned, and the base
   * can turn and back up, but goals that drive forwards are aborted.
   */
  BLOCKED_PATH,
  /** The planner finds no path, and the route server no route. */
  FAILING_PLANNER,
  /** Off the dock, the battery loses 2% a second. */
  DRAINING_BATTERY,
  /** Its lifecycle node is inactive, and Nav2's servers reject goals. */
  INACTIVE,
  /**
   * The controller takes 0.6 s to accept a goal, so a navigator that is halted in that time does
   * not cancel the controller's goal.
   */
  SLOW_CONTROLLER,
  /** Nav2's servers park a goal that comes within 0.5 s of a result, and not only within 2 ms. */
  PARKING_GOALS,
  /** The topic {@code emergency_stop} is true. Nothing else changes, so that a tree must react. */
  EMERGENCY_STOP
}
