package dev.belay.ros2.tf;

import dev.belay.interfaces.builtin_interfaces.Time;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.RosContext;
import java.time.Instant;

/** Calculations on poses, paths and their stamps. */
public final class Geometry {
  /** A path with no poses. */
  public static final Path NO_PATH = Path.builder().build();

  static final Pose IDENTITY = new Pose(new Point(0, 0, 0), new Quaternion(0, 0, 0, 1));

  private Geometry() {}

  /** The distance on the floor, which ignores height as Nav2 does. */
  public static double distance(Pose a, Pose b) {
    return Math.hypot(a.position().x() - b.position().x(), a.position().y() - b.position().y());
  }

  /** The same, for poses in one frame. */
  public static double distance(PoseStamped a, PoseStamped b) {
    return distance(a.pose(), b.pose());
  }

  /** In metres, on the floor. */
  public static double length(Path path) {
    double length = 0;
    for (int i = 1; i < path.poses().size(); i++) {
      length += distance(path.poses().get(i - 1), path.poses().get(i));
    }
    return length;
  }

  /** The rotation by an angle in radians, about the vertical. */
  public static Quaternion heading(double yaw) {
    return new Quaternion(0, 0, Math.sin(yaw / 2), Math.cos(yaw / 2));
  }

  /** The turn about the vertical axis, in radians. The quaternion may have any length. */
  public static double yaw(Quaternion q) {
    return Math.atan2(
        2 * (q.w() * q.z() + q.x() * q.y()),
        q.w() * q.w() + q.x() * q.x() - q.y() * q.y() - q.z() * q.z());
  }

  /** The smallest rotation from one orientation to another, in radians. */
  public static double angle(Quaternion a, Quaternion b) {
    double cosine = Math.abs(product(conjugate(a), b).w()) / (norm(a) * norm(b));
    return 2 * Math.acos(Math.min(1, cosine));
  }

  /** The length of a quaternion, which is 1 for a rotation. */
  public static double norm(Quaternion q) {
    return Math.sqrt(q.x() * q.x() + q.y() * q.y() + q.z() * q.z() + q.w() * q.w());
  }

  /**
   * Converts a pose from a frame into the frame's parent. The frame is given as its pose in the
   * parent, with a unit quaternion.
   */
  public static Pose compose(Pose frame, Pose local) {
    Point origin = frame.position();
    Point offset = rotate(frame.orientation(), local.position());
    return new Pose(
        new Point(origin.x() + offset.x(), origin.y() + offset.y(), origin.z() + offset.z()),
        product(frame.orientation(), local.orientation()));
  }

  static Pose inverse(Pose frame) {
    Quaternion back = conjugate(frame.orientation());
    Point origin = rotate(back, frame.position());
    return new Pose(new Point(-origin.x(), -origin.y(), -origin.z()), back);
  }

  private static Point rotate(Quaternion by, Point point) {
    var pure = new Quaternion(point.x(), point.y(), point.z(), 0);
    Quaternion turned = product(product(by, pure), conjugate(by));
    return new Point(turned.x(), turned.y(), turned.z());
  }

  private static Quaternion conjugate(Quaternion q) {
    return new Quaternion(-q.x(), -q.y(), -q.z(), q.w());
  }

  private static Quaternion product(Quaternion a, Quaternion b) {
    return new Quaternion(
        a.w() * b.x() + a.x() * b.w() + a.y() * b.z() - a.z() * b.y(),
        a.w() * b.y() - a.x() * b.z() + a.y() * b.w() + a.z() * b.x(),
        a.w() * b.z() + a.x() * b.y() - a.y() * b.x() + a.z() * b.w(),
        a.w() * b.w() - a.x() * b.x() - a.y() * b.y() - a.z() * b.z());
  }

  /** A header with the ROS time of now. */
  public static Header header(RosContext ros, String frame) {
    Instant now = ros.rosTime().instant();
    return new Header(new Time((int) now.getEpochSecond(), now.getNano()), frame);
  }

  /** The time of a stamp. */
  public static Instant instant(Time stamp) {
    return Instant.ofEpochSecond(stamp.sec(), stamp.nanosec());
  }
}
