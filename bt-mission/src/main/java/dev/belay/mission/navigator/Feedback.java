package dev.belay.mission.navigator;

import dev.belay.core.Blackboard;
import dev.belay.core.time.Clock;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.TrackingFeedback;
import dev.belay.msg.Message;
import dev.belay.ros2.tf.Geometry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Publishes how far a goal has come. For the ticking thread. */
final class Feedback {
  private static final long PERIOD_NANOS = 100_000_000;

  /** The speed is the mean over 0.3 s, as in Nav2. */
  private static final int POSES_KEPT = 4;

  /** Below these, Nav2 gives no estimate of the time. */
  private static final double LEAST_SPEED = 0.01;

  private static final double LEAST_DISTANCE = 0.1;

  private final Locator locator;
  private final Clock clock;
  private final Deque<PoseStamped> recent = new ArrayDeque<>();
  private long dueAt = Long.MIN_VALUE;
  private int recoveries;
  private long pathVersion = -1;
  private List<PoseStamped> path = List.of();

  Feedback(Locator locator, Clock clock) {
    this.locator = locator;
    this.clock = clock;
  }

  void publishIfDue(Order order, Blackboard blackboard) {
    int counted = blackboard.get(Drive.RECOVERIES, Integer.class).orElse(0);
    // A new recovery count is sent at once, since the goal may end before the next feedback is due.
    if (clock.nanos() >= dueAt || counted != recoveries) {
      recoveries = counted;
      dueAt = clock.nanos() + PERIOD_NANOS;
      locator
          .robot()
          .ifPresent(robot -> order.goal().publishFeedback(describe(order, blackboard, robot)));
    }
  }

  private Message describe(Order order, Blackboard blackboard, PoseStamped robot) {
    Settings.Lane lane = order.lane();
    double speed = speed(robot);
    double distance = distanceLeft(blackboard, lane.pathKey(), robot);
    double secondsLeft = speed > LEAST_SPEED && distance > LEAST_DISTANCE ? distance / speed : 0;
    Message feedback =
        order
            .layout()
            .feedback()
            .convert(
                Map.of(
                    "current_pose", robot,
                    "navigation_time",
                        duration(
                            secondsBetween(
                                order.since(), Geometry.instant(robot.header().stamp()))),
                    "estimated_time_remaining", duration(secondsLeft),
                    "number_of_recoveries", Math.min(Short.MAX_VALUE, recoveries),
                    "distance_remaining", distance));
    if (lane.kind() == Kind.THROUGH_POSES) {
      int left =
          blackboard.getList(lane.destinationKey(), PoseStamped.class).map(List::size).orElse(0);
      feedback = feedback.with("number_of_poses_remaining", Math.min(Short.MAX_VALUE, left));
      feedback = Outcome.withAny(feedback, "waypoint_statuses", Drive.statuses(order, blackboard));
    }
    if (feedback.layout().has("position_tracking_error")) {
      var tracking =
          blackboard
              .get(lane.trackingKey(), TrackingFeedback.class)
              .orElse(TrackingFeedback.TYPE.defaults());
      feedback =
          feedback
              .with("position_tracking_error", tracking.positionTrackingError())
              .with("heading_tracking_error", tracking.headingTrackingError());
    }
    return feedback;
  }

  private double speed(PoseStamped robot) {
    recent.add(robot);
    PoseStamped first = recent.size() == POSES_KEPT ? recent.remove() : recent.element();
    double seconds =
        secondsBetween(
            Geometry.instant(first.header().stamp()), Geometry.instant(robot.header().stamp()));
    return seconds > 0 ? Geometry.distance(first, robot) / seconds : 0;
  }

  /** Along the path, from its pose that is nearest to the robot. */
  private double distanceLeft(Blackboard blackboard, String key, PoseStamped robot) {
    if (blackboard.writeCount(key) != pathVersion) {
      pathVersion = blackboard.writeCount(key);
      path =
          blackboard
              .get(key, dev.belay.interfaces.nav_msgs.Path.class)
              .orElse(Geometry.NO_PATH)
              .poses();
    }
    double nearest = Double.MAX_VALUE;
    double left = 0;
    double toEnd = 0;
    for (int i = path.size() - 1; i >= 0; i--) {
      toEnd += i + 1 < path.size() ? Geometry.distance(path.get(i), path.get(i + 1)) : 0;
      double away = Geometry.distance(path.get(i), robot);
      if (away <= nearest) {
        nearest = away;
        left = toEnd;
      }
    }
    return left;
  }

  private static double secondsBetween(Instant from, Instant to) {
    return Math.max(0, Duration.between(from, to).toNanos() / 1e9);
  }

  private static Map<String, ?> duration(double seconds) {
    return Map.of("sec", (int) seconds, "nanosec", (int) (seconds % 1 * 1e9));
  }
}
