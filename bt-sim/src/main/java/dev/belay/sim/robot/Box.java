package dev.belay.sim.robot;

import java.util.List;

/** A rectangle on the floor, in metres, with its sides along the map's axes. */
public record Box(double minX, double minY, double maxX, double maxY) {
  public Box {
    if (!(minX < maxX && minY < maxY && Double.isFinite(maxX - minX + maxY - minY))) {
      throw new IllegalArgumentException("a box's minimum must be below its maximum, and finite");
    }
  }

  Box grown(double margin) {
    return new Box(minX - margin, minY - margin, maxX + margin, maxY + margin);
  }

  boolean contains(PlanarPose pose) {
    return pose.x() > minX && pose.x() < maxX && pose.y() > minY && pose.y() < maxY;
  }

  List<PlanarPose> corners() {
    return List.of(
        new PlanarPose(minX, minY, 0),
        new PlanarPose(maxX, minY, 0),
        new PlanarPose(maxX, maxY, 0),
        new PlanarPose(minX, maxY, 0));
  }

  /** Whether a straight line passes through the inside. */
  boolean isCrossedBy(PlanarPose from, PlanarPose to) {
    if (Math.max(from.x(), to.x()) <= minX
        || Math.min(from.x(), to.x()) >= maxX
        || Math.max(from.y(), to.y()) <= minY
        || Math.min(from.y(), to.y()) >= maxY) {
      return false;
    }
    boolean left = false;
    boolean right = false;
    for (PlanarPose corner : corners()) {
      double side =
          (to.x() - from.x()) * (corner.y() - from.y())
              - (to.y() - from.y()) * (corner.x() - from.x());
      left |= side > 0;
      right |= side < 0;
    }
    return left && right;
  }
}
