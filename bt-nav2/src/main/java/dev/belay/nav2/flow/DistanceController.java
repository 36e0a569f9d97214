package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.tf.FrameNeeds;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import org.jspecify.annotations.Nullable;

/**
 * Lets its child start again once the robot has moved a given distance, and is RUNNING in between.
 */
public final class DistanceController extends Decorator {
  private static final Input<Double> DISTANCE =
      Port.input(
              "distance",
              Double.class,
              "The distance in metres that the robot must move after the child's last success")
          .withDefault(1.0);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("DistanceController", DistanceController::new)
          .withDescription("Runs its child each time that the robot has moved a distance")
          .withPorts(DISTANCE, Transforms.GLOBAL_FRAME, Transforms.ROBOT_FRAME)
          .withPorts(Transforms.PORTS);

  private final Transforms transforms;
  private @Nullable Pose mark;

  private DistanceController(NodeConfig config) {
    super(config);
    transforms = Transforms.listening(config);
    FrameNeeds.noteRobot(config, Transforms.ROBOT_FRAME);
  }

  @Override
  protected Status tick() {
    if (isFresh()) {
      mark = null;
    }
    markRunning();
    Pose robot = transforms.robotIn(Transforms.globalFrame(config())).orElse(null);
    if (robot == null) {
      return transforms.unanswered();
    }
    if (mark == null) {
      mark = robot;
    } else if (childStatus() != Status.RUNNING && Geometry.distance(mark, robot) < read(DISTANCE)) {
      return Status.RUNNING;
    }
    Status result = tickChild();
    if (result == Status.SUCCESS) {
      mark = robot;
    }
    return result;
  }

  @Override
  protected void remember(Memory memory) {
    mark = memory.keep("mark", mark, Pose.class);
  }
}
