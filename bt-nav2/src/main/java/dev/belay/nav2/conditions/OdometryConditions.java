package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Twist;
import dev.belay.interfaces.nav_msgs.Odometry;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Stopwatch;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.nodes.FirstAnswer;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.nodes.RosTopicCondition;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The nodes that judge by the odometry how the base moves. */
public final class OdometryConditions {
  private static final Input<String> TOPIC =
      Port.input(
          "odom_topic",
          String.class,
          "The odometry topic. The default is the ROS parameter of this name, or else odom");
  private static final Input<Double> THRESHOLD =
      Port.input(
              "velocity_threshold",
              Double.class,
              "Below this speed, in m/s and rad/s, the base counts as stopped")
          .withDefault(0.01);
  private static final Input<Duration> DURATION =
      Port.input(
              "duration_stopped", Duration.class, "How many milliseconds the base must stand still")
          .withDefault(Duration.ofSeconds(1));
  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(5));

  /** In m/s², and harder than any brake. */
  private static final double JOLT = -10;

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("IsStuck", Stuck::new)
              .withDescription(
                  "Succeeds if the base has just stopped suddenly, or if there is no recent odometry")
              .withPorts(TOPIC)
              .withPorts(
                  RosTopicCondition.PORTS.stream()
                      .filter(port -> !port.equals(RosPorts.TOPIC_NAME))
                      .toList()),
          standstill(NodeType.condition("IsStopped", Standstill::new)),
          standstill(NodeType.action("CheckStopStatus", Standstill::new)));

  private OdometryConditions() {}

  private static NodeType standstill(NodeType type) {
    return type.withDescription(
            "Succeeds when the base has stood still for a time. Fails if it moves, or if"
                + " there is no recent odometry")
        .withPorts(THRESHOLD, DURATION, TOPIC, MAX_AGE, RosPorts.DISCOVERY_TIMEOUT)
        .withPorts(ErrorPorts.ERROR, ErrorPorts.ERROR_MSG);
  }

  private static Input<String> topic(NodeConfig config) {
    return TOPIC.withDefault(NavigationParameters.of(config).odomTopic());
  }

  private static final class Stuck extends RosTopicCondition<Odometry> {
    private @Nullable Odometry before;
    private double acceleration;

    Stuck(NodeConfig config) {
      super(config, Odometry.TYPE, topic(config), TopicReader.ANY_PUBLISHER);
    }

    @Override
    protected boolean test(Odometry now) {
      double speed = now.twist().twist().linear().x();
      if (before != null && !before.header().stamp().equals(now.header().stamp())) {
        double seconds =
            Duration.between(
                        Geometry.instant(before.header().stamp()),
                        Geometry.instant(now.header().stamp()))
                    .toNanos()
                / 1e9;
        acceleration = seconds > 0 ? (speed - before.twist().twist().linear().x()) / seconds : 0;
      }
      before = now;
      return Double.isNaN(speed) || acceleration < JOLT;
    }

    @Override
    protected boolean cautiousAnswer() {
      return true;
    }
  }

  private static final class Standstill extends WatchingCondition {
    private static final Qos RECENT = new Qos(false, false, 100);

    private final TopicReader<Odometry> odometry;
    private final FirstAnswer first;
    private final ErrorPorts errors;
    private final Stopwatch stopwatch;

    /**
     * For how many seconds the readings have shown the base at rest; negative while it moves or its
     * speed is unknown.
     */
    private double stood = -1;

    Standstill(NodeConfig config) {
      super(config);
      Checks.literal(config, THRESHOLD, Checks::positive);
      odometry = new TopicReader<>(config, Odometry.TYPE, topic(config), RECENT);
      first = new FirstAnswer(config);
      errors = new ErrorPorts(config);
      stopwatch = new Stopwatch(config);
    }

    @Override
    Status watch(boolean starting) {
      if (starting) {
        stood = -1;
      }
      Odometry latest = odometry.latest(read(MAX_AGE)).orElse(null);
      if (latest == null) {
        stood = -1;
        if (first.isAwaited(() -> "the odometry")) {
          return Status.RUNNING;
        }
        return odometry.latest().isEmpty()
            ? errors.fail(FailureReason.NO_MESSAGE, "no odometry has come")
            : errors.fail(FailureReason.STALE, "the odometry is older than " + MAX_AGE);
      }
      first.arrived();
      errors.clear();
      if (stood < 0) {
        odometry.skipToNow();
        stopwatch.restart();
        stood = isStill(latest) ? 0 : -1;
      }
      // Only a reading adds to the time, so that silence does not count as standing still.
      for (int i = 0; i < RECENT.depth() && stood >= 0; i++) {
        Odometry reading = odometry.next().orElse(null);
        if (reading == null) {
          break;
        }
        stood = isStill(reading) ? stopwatch.seconds() : -1;
      }
      if (stood < 0) {
        config().explainFailure("", "the base is moving");
        return Status.FAILURE;
      }
      return stood >= read(DURATION).toNanos() / 1e9 ? Status.SUCCESS : Status.RUNNING;
    }

    private boolean isStill(Odometry reading) {
      Twist twist = reading.twist().twist();
      double threshold = read(THRESHOLD);
      return DoubleStream.of(twist.linear().x(), twist.linear().y(), twist.angular().z())
          .allMatch(speed -> Math.abs(speed) < threshold);
    }

    @Override
    public boolean takesSeveralTicks() {
      return true;
    }

    @Override
    protected Status onResume() {
      return watch(true);
    }
  }
}
