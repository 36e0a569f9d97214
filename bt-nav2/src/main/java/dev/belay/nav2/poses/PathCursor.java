package dev.belay.nav2.poses;

import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.ros2.tf.Geometry;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The place on a path that is nearest to the robot. A short search keeps it from skipping a loop of
 * the path.
 */
final class PathCursor {
  private Path path = Geometry.NO_PATH;
  private int nearest;

  /**
   * Moves on to the pose with the least gap within {@code metres} of path. Infinity searches the
   * whole path.
   */
  void seek(Path given, double metres, ToDoubleFunction<Pose> gap) {
    if (!Double.isFinite(metres) || !given.equals(path)) {
      nearest = 0;
    }
    path = given;
    nearest =
        IntStream.rangeClosed(nearest, reach(metres, 1))
            .boxed()
            .min(Comparator.comparingDouble(i -> gap.applyAsDouble(path.poses().get(i).pose())))
            .orElseThrow();
  }

  /** The part of the path around the nearest pose, with the given metres behind and ahead. */
  Path around(double behind, double ahead) {
    return new Path(path.header(), path.poses().subList(reach(behind, -1), reach(ahead, 1) + 1));
  }

  /** The furthest index within {@code metres} of path from the nearest pose, in a direction. */
  private int reach(double metres, int direction) {
    List<PoseStamped> poses = path.poses();
    int index = nearest;
    double length = 0;
    for (int next = index + direction; next >= 0 && next < poses.size(); next += direction) {
      length += Geometry.distance(poses.get(index), poses.get(next));
      if (length > metres) {
        break;
      }
      index = next;
    }
    return index;
  }
}
