package dev.belay.monitor;

import java.util.List;
import java.util.Map;

/**
 * A robot to draw on its map, in metres and radians. The monitor asks for the map and the pose
 * about ten times a second, on threads of its own, and records what has changed.
 */
public interface RobotView {
  /** A place and a heading. */
  record Pose(double x, double y, double yaw) {}

  /** A rectangle with its sides along the map's axes. */
  record Area(double minX, double minY, double maxX, double maxY) {}

  /** A room, what stands in it, and places to label. */
  record Floor(Area room, List<Area> obstacles, Map<String, Pose> places) {
    public Floor {
      obstacles = List.copyOf(obstacles);
      places = Map.copyOf(places);
    }
  }

  /** The map as it is now. */
  Floor floor();

  /** Where the robot is now. */
  Pose pose();
}
