package dev.belay.cli.options;

import dev.belay.mission.BelayNode;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.RobotListener;
import dev.belay.sim.robot.SimulatedRobot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Starts the simulated robot. */
public final class RobotOptions {
  private static final long CLOCK_PERIOD_NANOS = 10_000_000;

  @Option(
      names = "--fault",
      paramLabel = "NAME",
      description =
          "Turn on a fault of the simulated robot: blocked_path, failing_planner,"
              + " draining_battery, emergency_stop, inactive, slow_controller or parking_goals.")
  private List<Fault> faults = new ArrayList<>();

  public boolean isDefault() {
    return faults.isEmpty();
  }

  /** Under {@code use_sim_time} the robot is the simulator, so it publishes {@code /clock}. */
  public SimulatedRobot start(BelayNode node, Duration activation, RobotListener... listeners) {
    RosContext ros = node.ros();
    if (node.services().parameters().useSimTime()) {
      MessageLayout layout = ros.interfaces().message("rosgraph_msgs/msg/Clock");
      String topic = ros.resolve(Remapping.Kind.TOPIC, "/clock");
      Publisher clock = ros.transport().publisher(topic, layout, new Qos(true, false, 1));
      publishTime(clock, layout, ros.scheduler(), ros.scheduler().nanos());
    }
    SimulatedRobot robot = SimulatedRobot.start(ros, activation, listeners);
    faults.forEach(fault -> robot.setFault(fault, true));
    return robot;
  }

  private static void publishTime(
      Publisher clock, MessageLayout layout, Scheduler scheduler, long start) {
    long now = scheduler.nanos();
    Duration time = Duration.ofNanos(now - start);
    clock.publish(
        layout.convert(
            Map.of("clock", Map.of("sec", time.toSeconds(), "nanosec", time.toNanosPart()))));
    scheduler.at(now + CLOCK_PERIOD_NANOS, () -> publishTime(clock, layout, scheduler, start));
  }
}
