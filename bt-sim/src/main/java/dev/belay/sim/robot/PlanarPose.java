package dev.belay.sim.robot;

/**
 * A place and heading on the floor, in the frame {@code map}.
 *
 * @param x in metres
 * @param y in metres
 * @param yaw in radians, anticlockwise from the x axis
 */
public record PlanarPose(double x, double y, double yaw) {
  /** The straight-line distance to another pose. */
  public double distanceTo(PlanarPose other) {
    return Math.hypot(other.x - x, other.y - y);
  }

  /** The shorter turn that ends at a heading: from -π to π. */
  public double turnTo(double heading) {
    return Math.IEEEremainder(heading - yaw, 2 * Math.PI);
  }

  double bearingOf(PlanarPose other) {
    return Math.atan2(other.y - y, other.x - x);
  }

  PlanarPose ahead(double metres) {
    return new PlanarPose(x + metres * Math.cos(yaw), y + metres * Math.sin(yaw), yaw);
  }

  PlanarPose turned(double radians) {
    return new PlanarPose(x, y, Math.IEEEremainder(yaw + radians, 2 * Math.PI));
  }

  /** A pose that is given relative to this one. */
  PlanarPose compose(PlanarPose local) {
    double cos = Math.cos(yaw);
    double sin = Math.sin(yaw);
    return new PlanarPose(x + cos * local.x - sin * local.y, y + sin * local.x + cos * local.y, yaw)
        .turned(local.yaw);
  }
}
