package dev.belay.mission;

import dev.belay.core.Status;
import dev.belay.core.time.Clock;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One robot's meters in one registry. No tag holds a name that a tree or its caller can make up.
 */
final class RobotMeters implements GoalObserver {
  private final MeterRegistry registry;
  private final Tags robot;
  private final Clock clock;

  /**
   * When each goal without a result was submitted. Only the observers' thread uses this and the
   * next.
   */
  private final Map<GoalHandle<?, ?>, Long> unfinished = new WeakHashMap<>();

  /** When each stop began that has no outcome yet. */
  private final Map<GoalHandle<?, ?>, Long> stopping = new WeakHashMap<>();

  // Guarded by this.
  private final Set<Meter> meters = new HashSet<>();
  private boolean closed;

  private RobotMeters(RosContext ros, MeterRegistry registry) {
    this.registry = registry;
    this.robot = Tags.of("robot", ros.transport().node().namespace());
    this.clock = ros.scheduler();
  }

  static void bind(BelayNode node, MeterRegistry registry) {
    RosContext ros = node.ros();
    var meters = new RobotMeters(ros, registry);
    ros.<AutoCloseable>own(meters::close);
    meters.gauge(
        "belay.missions.active",
        "Missions that have not ended",
        () ->
            node.runningMissions().stream().filter(mission -> !mission.result().isDone()).count());
    meters.gauge(
        "belay.goals.active", "Goals whose end is not proved", () -> ros.liveGoals().size());
    meters.gauge(
        "belay.doubts.active",
        "Goals that are in doubt now",
        () -> ros.liveGoals().stream().filter(GoalHandle::isInDoubt).count());
    // An alert on its rate needs the zero before the first doubt.
    meters.countDoubts(0);
    ros.addGoalObserver(meters);
    node.followMissions(meters::follow);
  }

  private void follow(Mission mission) {
    long began = clock.nanos();
    var unused =
        mission
            .result()
            .whenComplete(
                (result, failure) ->
                    time(
                        "belay.missions",
                        "Missions that have ended",
                        Tags.of("outcome", outcomeOf(result)),
                        clock.nanos() - began));
  }

  /** A mission's outcome. If several apply, this is the worst. */
  private static String outcomeOf(@Nullable MissionResult result) {
    if (result != null && !result.goalsInDoubt().isEmpty()) {
      return "IN_DOUBT";
    }
    if (result == null || result.error().isPresent()) {
      return "ERROR";
    }
    if (!result.unfinishedCleanups().isEmpty()) {
      return "UNFINISHED_CLEANUP";
    }
    return result.status() == Status.IDLE ? "HALTED" : result.status().name();
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    if (event instanceof GoalEvent.Submitted) {
      unfinished.put(goal, event.nanos());
    } else if (event instanceof GoalEvent.Finished finished) {
      String outcome =
          finished.result() instanceof GoalResult.Failed<?> failed
              ? failed.reason().name()
              : "SUCCEEDED";
      Long began = unfinished.remove(goal);
      if (began != null) {
        time(
            "belay.goals",
            "Goals that have a result",
            tagsOf(goal, outcome),
            event.nanos() - began);
      }
    } else if (event instanceof GoalEvent.Stopping) {
      stopping.put(goal, event.nanos());
    } else if (event instanceof GoalEvent.Outcome stop) {
      Long began = stopping.remove(goal);
      if (began != null && goal.wasSent()) {
        time(
            "belay.halts",
            "From the decision to cancel a goal to its first outcome",
            tagsOf(goal, stop.outcome().name()),
            event.nanos() - began);
        countDoubts(stop.outcome().isInDoubt() ? 1 : 0);
      }
    }
  }

  private static Tags tagsOf(GoalHandle<?, ?> goal, String outcome) {
    return Tags.of("type", goal.actionType(), "outcome", outcome);
  }

  private synchronized void gauge(String name, String description, Supplier<Number> value) {
    meters.add(Gauge.builder(name, value).description(description).tags(robot).register(registry));
  }

  private synchronized void time(String name, String description, Tags tags, long nanos) {
    if (!closed) {
      Timer timer =
          Timer.builder(name).description(description).tags(robot.and(tags)).register(registry);
      meters.add(timer);
      timer.record(Duration.ofNanos(nanos));
    }
  }

  private synchronized void countDoubts(int more) {
    if (!closed) {
      Counter counter =
          Counter.builder("belay.doubts")
              .description("Goals that were put in doubt")
              .tags(robot)
              .register(registry);
      meters.add(counter);
      counter.increment(more);
    }
  }

  private synchronized void close() {
    closed = true;
    meters.forEach(registry::remove);
  }
}
