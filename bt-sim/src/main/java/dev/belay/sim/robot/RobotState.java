package dev.belay.sim.robot;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The robot at one moment.
 *
 * @param speed forwards, in m/s
 * @param turnRate anticlockwise, in rad/s
 * @param joints the arm's positions by name, from its base outwards, in radians
 * @param gripper the gap between the fingers, in metres
 * @param battery the charge, from 0 to 1
 * @param docked whether it stands on the dock, and so charges
 */
public record RobotState(
    PlanarPose pose,
    double speed,
    double turnRate,
    Map<String, Double> joints,
    double gripper,
    double battery,
    boolean docked) {
  public RobotState {
    joints = Collections.unmodifiableMap(new LinkedHashMap<>(joints));
  }

  /** Whether the base neither drives nor turns. */
  public boolean isStill() {
    return speed == 0 && turnRate == 0;
  }
}
