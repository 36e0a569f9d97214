package dev.belay.nav2.actions;

import dev.belay.core.Memory;

/** How far a relative move has got, from its server's feedback. */
final class Travel {
  /**
   * How many steps a base still moves after the last report, where a step is the distance between
   * two reports: one until its server sees the cancel, and the rest while it brakes. At 10 Hz this
   * covers the limits of Nav2's velocity smoother.
   */
  private static final double STEPS_TO_STOP = 2.6;

  private double reported;
  private double step;

  void begin() {
    reported = 0;
    step = 0;
  }

  void report(double travelled) {
    double distance = Math.abs(travelled);
    if (distance != reported) {
      step = Math.max(0, distance - reported);
      reported = distance;
    }
  }

  /** What is left of a move that was stopped. The estimate prefers too little to too much. */
  double leftOf(double whole) {
    return Math.abs(whole) - reported - STEPS_TO_STOP * step;
  }

  void remember(Memory memory) {
    reported = memory.keep("reported", reported);
    step = memory.keep("step", step);
  }
}
