package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.ros2.tf.Geometry;
import java.util.Objects;

/** Succeeds, unless the path has grown much longer near the goal: then it runs its child. */
public final class PathLongerOnApproach extends Decorator {
  private static final Input<Path> PATH = Port.input("path", Path.class, "The latest path");
  private static final Input<Double> PROXIMITY =
      Port.input(
              "prox_len",
              Double.class,
              "The goal is near if less than this many metres of path are left")
          .withDefault(3.0);
  private static final Input<Double> FACTOR =
      Port.input(
              "length_factor",
              Double.class,
              "How many times longer a new path must be to count as a detour")
          .withDefault(2.0);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("PathLongerOnApproach", PathLongerOnApproach::new)
          .withDescription("Runs its child when a detour appears near the goal")
          .withPorts(PATH, PROXIMITY, FACTOR);

  private Path accepted = Geometry.NO_PATH;

  private PathLongerOnApproach(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Path path = readOptional(PATH).orElse(Geometry.NO_PATH);
    Status result = Status.SUCCESS;
    if (isDetour(path)) {
      result = tickChild();
    } else {
      resetChild("the detour has gone");
    }
    if (result.isCompleted()) {
      accepted = path;
    }
    return result;
  }

  private boolean isDetour(Path path) {
    int was = accepted.poses().size();
    int is = path.poses().size();
    if (was == 0
        || is == 0
        || was == is
        || !accepted.poses().get(was - 1).pose().equals(path.poses().get(is - 1).pose())) {
      return false;
    }
    double direct = Geometry.length(accepted);
    return direct < read(PROXIMITY) && Geometry.length(path) > read(FACTOR) * direct;
  }

  @Override
  protected void remember(Memory memory) {
    accepted = Objects.requireNonNull(memory.keep("accepted", accepted, Path.class));
  }
}
