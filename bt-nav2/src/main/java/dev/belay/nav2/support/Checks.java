package dev.belay.nav2.support;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Port;
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What must hold of a value before it goes to a robot. Each check returns the value, or throws an
 * {@link IllegalArgumentException} that names the port, which an action reports as INVALID_GOAL.
 */
public final class Checks {
  private static final double LEAST_NORM = 1e-6;

  private Checks() {}

  /** The number must also fit the {@code float32} that many of Nav2's fields are. */
  public static double finite(Port<?> port, double value) {
    if (!Float.isFinite((float) value)) {
      throw new IllegalArgumentException(port + " must be a finite number, not " + value);
    }
    return value;
  }

  /** Finite, and above 0. */
  public static double positive(Port<?> port, double value) {
    if (finite(port, value) <= 0) {
      throw new IllegalArgumentException(port + " must be above 0, not " + value);
    }
    return value;
  }

  /** 0 or above, infinity included. */
  public static double notNegative(Port<?> port, double value) {
    if (!(value >= 0)) {
      throw new IllegalArgumentException(port + " must be 0 or above, not " + value);
    }
    return Math.abs(value);
  }

  /** A time from 0 up that a message can hold. */
  public static Duration seconds(Port<?> port, double seconds) {
    if (!(seconds >= 0 && seconds < Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(port + " must be a time in seconds, not " + seconds);
    }
    long nanos = Math.round(seconds * 1e9);
    return new Duration((int) (nanos / 1_000_000_000), nanos % 1_000_000_000);
  }

  /** Checks nothing. */
  public static double inSeconds(Duration time) {
    return time.sec() + time.nanosec() / 1e9;
  }

  /** It has a frame, finite numbers and a rotation. */
  public static PoseStamped pose(Port<?> port, PoseStamped pose) {
    if (pose.header().frameId().isEmpty()) {
      throw new IllegalArgumentException(port + " has a pose with no frame; give one, such as map");
    }
    place(port, pose.pose());
    return pose;
  }

  /** At least one, and each as for {@link #pose}. */
  public static List<PoseStamped> poses(Port<?> port, List<PoseStamped> poses) {
    if (poses.isEmpty()) {
      throw new IllegalArgumentException(port + " has no poses");
    }
    poses.forEach(pose -> pose(port, pose));
    return poses;
  }

  /** Its poses need no frame of their own. */
  public static Path path(Port<?> port, Path path) {
    path.poses().forEach(pose -> place(port, pose.pose()));
    return path;
  }

  static void place(Port<?> port, Pose pose) {
    Point at = pose.position();
    double norm = Geometry.norm(pose.orientation());
    if (!Double.isFinite(at.x() + at.y() + at.z() + norm)) {
      throw new IllegalArgumentException(port + " has a pose with NaN or an infinity in it");
    }
    if (norm < LEAST_NORM) {
      throw new IllegalArgumentException(
          port + " has a zero quaternion; for no rotation, write 0;0;0;1");
    }
  }

  /**
   * At load: refuses a literal that fails a check. A value from the blackboard is checked in the
   * tick.
   */
  public static void literal(
      NodeConfig config, Input<Double> port, BiConsumer<Port<?>, Double> check) {
    if (config.keyOf(port).isEmpty()) {
      try {
        check.accept(port, config.read(port));
      } catch (IllegalArgumentException e) {
        throw new NodeConfigException(String.valueOf(e.getMessage()));
      }
    }
  }

  /**
   * At load: Nav2's trees may read a selector's usual key with no selector, and then mean the
   * server's only plugin. So that key is no mistake, though nothing writes it.
   */
  public static void allowUnselected(NodeConfig config, Input<String> pluginPort) {
    String usual = "selected_" + pluginPort.name().replaceFirst("_id$", "");
    config.keyOf(pluginPort).filter(usual::equals).ifPresent(config::entryToWrite);
  }

  /** At load: warns of a port without which the node can only fail. Nav2 loads such a tree too. */
  public static void expect(NodeConfig config, Input<?> port) {
    if (!config.isGiven(port)) {
      config.warn("gives no " + port + ", so it will fail", "add the port " + port);
    }
  }
}
