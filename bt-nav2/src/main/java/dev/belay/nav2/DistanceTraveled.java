package dev.belay.nav2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import org.jspecify.annotations.Nullable;

/** Succeeds once each time that the robot has moved a distance. */
final class DistanceTraveled extends WatchingCondition {
  private static final Input<Double> DISTANCE =
      Port.input("distance", Double.class, "Metres, in a straight line").withDefault(1.0);

  static final NodeType TYPE =
      NodeType.condition("DistanceTraveled", DistanceTraveled::new)
          .withDescription("Succeeds once each time that the robot has moved a distance")
          .withPorts(DISTANCE, Locator.GLOBAL_FRAME, Locator.ROBOT_FRAME)
          .withPorts(Locator.PORTS);

  private final Locator locator;
  private @Nullable Pose mark;

  private DistanceTraveled(NodeConfig config) {
    super(config);
    locator = Locator.listening(config);
    FrameNeeds.noteRobot(config, Locator.ROBOT_FRAME);
  }

  @Override
  Status watch(boolean starting) {
    if (starting) {
      mark = null;
    }
    Pose robot = locator.robotIn(Locator.globalFrame(config())).orElse(null);
    if (robot == null) {
      return locator.unanswered();
    }
    boolean far = mark != null && Geometry.distance(mark, robot) >= read(DISTANCE);
    if (far || mark == null) {
      mark = robot;
    }
    return Status.of(far);
  }

  @Override
  protected void onClosed() {
    locator.close();
  }
}
