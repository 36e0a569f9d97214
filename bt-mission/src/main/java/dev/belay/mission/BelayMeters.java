package dev.belay.mission;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.Consumer;

/**
 * Missions, goals, halt times and doubts as Micrometer meters, tagged with each robot's namespace.
 * Only this class needs {@code io.micrometer:micrometer-core}, which you add to your own project.
 *
 * <p>A robot's meters are removed from the registry when the robot is closed.
 */
@SuppressWarnings(
    "exports") // A transitive requirement would make every user's module need Micrometer.
public final class BelayMeters implements MeterBinder {
  private final Consumer<Consumer<BelayNode>> eachRobot;

  /** For one robot. */
  public BelayMeters(BelayNode robot) {
    eachRobot = listener -> listener.accept(robot);
  }

  /** For every robot of a fleet, also those that are added later. */
  public BelayMeters(Fleet fleet) {
    eachRobot = fleet::followRobots;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    eachRobot.accept(robot -> RobotMeters.bind(robot, registry));
  }
}
