package dev.belay.sim.robot;

/** A differential drive with limited acceleration. It brakes whenever nothing commands it. */
final class Base {
  /**
   * Slow enough that Nav2's tree for several poses cannot miss a pose. That tree checks every 3 s
   * for poses within 0.7 m.
   */
  static final double TOP_SPEED = 0.4;

  private static final double TOP_TURN_RATE = 2;
  private static final double ACCELERATION = 1.5;
  private static final double TURN_ACCELERATION = 8;

  /** The share of full braking that an approach plans with. The rest is for corrections. */
  private static final double APPROACH = 0.6;

  PlanarPose pose = new PlanarPose(0, 0, 0);
  double speed;
  double turnRate;

  /** How long it has waited at a blocked path. A new path does not restart this, as in Nav2. */
  double blockedSeconds;

  private double wantedSpeed;
  private double wantedTurnRate;
  private boolean commanded;
  private boolean driven;

  /** The speed from which it can stop within a distance, with that distance's sign. */
  static double approachSpeed(double metres, double limit) {
    return approach(metres, ACCELERATION, limit);
  }

  static double approachTurnRate(double radians) {
    return approach(radians, TURN_ACCELERATION, TOP_TURN_RATE);
  }

  private static double approach(double left, double acceleration, double limit) {
    double braking = Math.sqrt(2 * APPROACH * acceleration * Math.abs(left));
    // The linear term keeps the base from oscillating around the target.
    return Math.copySign(Math.min(limit, Math.min(braking, 12 * Math.abs(left))), left);
  }

  /** Sets the velocity for the next step only. */
  void command(double forwards, double turning) {
    wantedSpeed = clamp(forwards, TOP_SPEED);
    wantedTurnRate = clamp(turning, TOP_TURN_RATE);
    commanded = true;
  }

  void step(double seconds, FloorMap map) {
    speed = toward(speed, wantedSpeed, ACCELERATION * seconds);
    turnRate = toward(turnRate, wantedTurnRate, TURN_ACCELERATION * seconds);
    pose = pose.turned(turnRate * seconds);
    PlanarPose next = pose.ahead(speed * seconds);
    if (map.isFree(next) || !map.isFree(pose)) {
      pose = next;
    } else {
      speed = 0;
    }
    driven = commanded;
    commanded = false;
    wantedSpeed = 0;
    wantedTurnRate = 0;
  }

  boolean isStill() {
    return speed == 0 && turnRate == 0;
  }

  /** Whether the base is still moving although nothing commands it. */
  boolean isBraking() {
    return !driven && !isStill();
  }

  static double toward(double value, double target, double most) {
    return Math.abs(target - value) <= most ? target : value + Math.copySign(most, target - value);
  }

  private static double clamp(double value, double limit) {
    return Math.max(-limit, Math.min(limit, value));
  }
}
