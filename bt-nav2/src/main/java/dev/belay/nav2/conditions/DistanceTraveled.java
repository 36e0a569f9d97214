package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import org.jspecify.annotations.Nullable;

/** Succeeds once each time that the robot has moved a distance. */
public final class DistanceTraveled extends WatchingCondition {
  private static final Input<Double> DISTANCE =
      Port.input("distance", Double.class, "The distance in metres, in a straight line")
          .withDefault(1.0);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.condition("DistanceTraveled", DistanceTraveled::new)
          .withDescription("Succeeds once each time that the robot has moved a distance")
          .withPorts(DISTANCE, Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME)
          .withPorts(Transforms.PORTS);

  private final Transforms transforms;
  private @Nullable Pose mark;

  private DistanceTraveled(NodeConfig config) {
    super(config);
    transforms = Transforms.listening(config);
    FrameNeeds.noteRobot(config, Transforms.ROBOT_FRAME);
  }

  @Override
  Status watch(boolean starting) {
    if (starting) {
      mark = null;
    }
    Pose robot = transforms.robotIn(Transforms.globalFrame(config())).orElse(null);
    if (robot == null) {
      return transforms.unanswered();
    }
    boolean far = mark != null && Geometry.distance(mark, robot) >= read(DISTANCE);
    if (far || mark == null) {
      mark = robot;
    }
    return Status.of(far);
  }
}
