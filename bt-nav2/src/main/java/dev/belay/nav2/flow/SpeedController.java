package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Vector3;
import dev.belay.interfaces.nav_msgs.Odometry;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.DestinationWatch;
import dev.belay.nav2.support.Stopwatch;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets its child start at a rate that rises with the robot's speed, and is RUNNING in between. */
public final class SpeedController extends Decorator {
  private static final Input<Double> MIN_RATE =
      Port.input(
              "min_rate",
              Double.class,
              "How many times a second the child starts at min_speed and below")
          .withDefault(0.1);
  private static final Input<Double> MAX_RATE =
      Port.input(
              "max_rate",
              Double.class,
              "How many times a second the child starts at max_speed, or without odometry")
          .withDefault(1.0);
  private static final Input<Double> MIN_SPEED =
      Port.input("min_speed", Double.class, "The speed for min_rate, in m/s").withDefault(0.0);
  private static final Input<Double> MAX_SPEED =
      Port.input("max_speed", Double.class, "The speed for max_rate, in m/s").withDefault(0.5);
  private static final Input<Double> FILTER_DURATION =
      Port.input("filter_duration", Double.class, "Seconds over which the speed is averaged")
          .withDefault(0.3);
  private static final Input<String> TOPIC =
      Port.input(
          "odom_topic",
          String.class,
          "The odometry topic. The default is the ROS parameter of this name, or else odom");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("SpeedController", SpeedController::new)
          .withDescription("Runs its child more often the faster the robot drives")
          .withPorts(MIN_RATE, MAX_RATE, MIN_SPEED, MAX_SPEED, FILTER_DURATION, TOPIC)
          .withPorts(DestinationWatch.PORTS);

  private static final Duration MAX_AGE = Duration.ofSeconds(5);
  private static final Qos RECENT = new Qos(false, false, 100);

  private final TopicReader<Odometry> odometry;
  private final DestinationWatch goal;
  private final Stopwatch sinceStart;
  private double period;

  private SpeedController(NodeConfig config) {
    super(config);
    Checks.literal(config, MIN_RATE, Checks::positive);
    Checks.literal(config, MAX_RATE, Checks::positive);
    Checks.literal(config, FILTER_DURATION, Checks::seconds);
    Input<String> topic = TOPIC.withDefault(NavigationParameters.of(config).odomTopic());
    odometry = new TopicReader<>(config, Odometry.TYPE, topic, RECENT);
    goal = new DestinationWatch(config);
    sinceStart = new Stopwatch(config);
  }

  @Override
  protected Status tick() {
    boolean fresh = isFresh();
    markRunning();
    // A change while the child runs is left for afterwards, since the child has the old goal.
    boolean busy = childStatus() == Status.RUNNING;
    if ((!busy && goal.hasChanged()) || fresh) {
      startPeriod(read(MAX_RATE));
    } else if (sinceStart.seconds() >= period) {
      startPeriod(rate());
    } else if (!busy) {
      return Status.RUNNING;
    }
    return tickChild();
  }

  private void startPeriod(double rate) {
    period = 1 / rate;
    sinceStart.restart();
  }

  private double rate() {
    double least = Checks.positive(MIN_RATE, read(MIN_RATE));
    double most = Checks.positive(MAX_RATE, read(MAX_RATE));
    double share = (speed() - read(MIN_SPEED)) / (read(MAX_SPEED) - read(MIN_SPEED));
    return Double.isNaN(share) ? most : least + Math.max(0, Math.min(1, share)) * (most - least);
  }

  /** The mean over the last moments; NaN if the odometry is missing or stale. */
  private double speed() {
    Odometry last = odometry.latest(MAX_AGE).orElse(null);
    if (last == null) {
      return Double.NaN;
    }
    var filter = Checks.seconds(FILTER_DURATION, read(FILTER_DURATION));
    Instant from =
        Geometry.instant(last.header().stamp())
            .minusSeconds(filter.sec())
            .minusNanos(filter.nanosec());
    List<Vector3> recent =
        Stream.generate(odometry::next)
            .limit(RECENT.depth())
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .filter(sample -> !Geometry.instant(sample.header().stamp()).isBefore(from))
            .map(sample -> sample.twist().twist().linear())
            .toList();
    Vector3 latest = last.twist().twist().linear();
    return Math.hypot(
        recent.stream().mapToDouble(Vector3::x).average().orElse(latest.x()),
        recent.stream().mapToDouble(Vector3::y).average().orElse(latest.y()));
  }

  /** After a restart its period is over, so the child runs at once. */
  @Override
  protected void remember(Memory memory) {}
}
