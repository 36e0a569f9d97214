package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.nav2.support.DestinationWatch;
import dev.belay.nav2.support.Stopwatch;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions that succeed once each time that a goal changes or a period ends. */
public final class ChangeConditions {
  private static final Input<Double> SECONDS =
      Port.input("seconds", Double.class, "The period").withDefault(1.0);
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path. A change of the path restarts the period");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("GoalUpdated", GoalUpdated::new)
              .withDescription("Succeeds once for each change of the goal since its branch started")
              .withPorts(DestinationWatch.PORTS),
          NodeType.condition("GlobalUpdatedGoal", GlobalUpdatedGoal::new)
              .withDescription("Succeeds on its first tick, and once for each change of the goal")
              .withPorts(DestinationWatch.PORTS),
          NodeType.condition("TimeExpired", TimeExpired::new)
              .withDescription("Succeeds once each period")
              .withPorts(SECONDS),
          NodeType.condition("PathExpiringTimer", PathExpiringTimer::new)
              .withDescription("Succeeds each time that the path has stayed the same for a period")
              .withPorts(SECONDS, PATH));

  private ChangeConditions() {}

  private static Status lap(Stopwatch stopwatch, double period) {
    if (stopwatch.seconds() < period) {
      return Status.FAILURE;
    }
    stopwatch.restart();
    return Status.SUCCESS;
  }

  private static final class GoalUpdated extends WatchingCondition {
    private final DestinationWatch goal;

    GoalUpdated(NodeConfig config) {
      super(config);
      goal = new DestinationWatch(config);
    }

    @Override
    Status watch(boolean starting) {
      return Status.of(goal.hasChanged() && !starting);
    }
  }

  private static final class GlobalUpdatedGoal extends Leaf {
    private final DestinationWatch goal;

    GlobalUpdatedGoal(NodeConfig config) {
      super(config);
      goal = new DestinationWatch(config);
    }

    @Override
    protected Status tick() {
      return Status.of(goal.hasChanged());
    }
  }

  private static final class TimeExpired extends WatchingCondition {
    private final Stopwatch stopwatch;

    TimeExpired(NodeConfig config) {
      super(config);
      stopwatch = new Stopwatch(config);
    }

    @Override
    Status watch(boolean starting) {
      if (starting) {
        stopwatch.restart();
        return Status.FAILURE;
      }
      return lap(stopwatch, read(SECONDS));
    }
  }

  private static final class PathExpiringTimer extends Leaf {
    private final Stopwatch stopwatch;
    private @Nullable Path timed;

    PathExpiringTimer(NodeConfig config) {
      super(config);
      stopwatch = new Stopwatch(config);
    }

    @Override
    protected Status tick() {
      Path before = timed;
      timed = readOptional(PATH).orElse(Geometry.NO_PATH);
      if (!timed.equals(before)) {
        stopwatch.restart();
        return Status.FAILURE;
      }
      return lap(stopwatch, read(SECONDS));
    }
  }
}
