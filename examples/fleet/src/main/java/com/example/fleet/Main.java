package com.example.fleet;

import dev.belay.mission.BelayMeters;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.mission.Fleet;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.Reach;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SimulatedRobot;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Has three simulated robots do four deliveries. The third robot's planner is broken. */
public final class Main {
  private static final List<String> ROBOTS = List.of("/robot1", "/robot2", "/robot3");
  private static final List<String> SHELVES = List.of("0.5;0;0", "0.6;0;0", "1.1;0;0", "1.2;0;0");

  private Main() {}

  /** Prints each trip, and then the meters. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.exit(run(System.out::println) ? 0 : 1);
  }

  /** Returns whether all was delivered. */
  static boolean run(Consumer<String> out) throws IOException, InterruptedException {
    // A network of its own, so that no real robot gets a goal.
    Reach reach = Reach.Isolated.fresh();
    try (Fleet simulation = node("simulation", reach).withoutGuardian().startFleet();
        Fleet fleet = node("deliveries", reach).startFleet()) {
      for (String robot : ROBOTS) {
        SimulatedRobot.start(simulation.add(robot).ros())
            .setFault(Fault.FAILING_PLANNER, robot.equals("/robot3"));
      }

      var registry = new SimpleMeterRegistry();
      new BelayMeters(fleet).bindTo(registry);
      ROBOTS.forEach(fleet::add);

      List<String> left =
          new Dispatcher(fleet).deliver(SHELVES, trip -> out.accept(trip.toString()));
      out.accept(registry.getMetersAsString());
      return left.isEmpty();
    }
  }

  private static BelayNodeBuilder node(String name, Reach reach) {
    return BelayNode.builder(name).interfaces(Interfaces.bundled(Distro.JAZZY)).reach(reach);
  }
}
