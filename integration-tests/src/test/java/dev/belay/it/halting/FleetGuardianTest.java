package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.TreeXml;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.mission.Fleet;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fleet in a process of its own, which does nothing about its exit. */
class FleetGuardianTest {
  private static final List<String> ACTIONS = List.of("nav", "arm");

  /**
   * Arguments: the isolation key, and the number of guardians. Each of its two robots has one goal.
   */
  static final class Service {
    public static void main(String[] arguments) throws IOException {
      BelayNodeBuilder builder =
          BelayNode.builder("fleet")
              .interfaces(RealNodes.INTERFACES)
              .reach(new Reach.Isolated(arguments[0]));
      Fleet fleet = (arguments[1].equals("0") ? builder.withoutGuardian() : builder).startFleet();
      for (String action : ACTIONS) {
        BelayNode robot = fleet.add("/robot_" + action);
        String xml = TreeXml.document("Main", RealNodes.endless("/" + action, 1));
        robot.start(robot.loader().loadText(xml, robot.treeOptions().build()));
      }
      System.in.readAllBytes();
    }

    private Service() {}
  }

  @ParameterizedTest
  @CsvSource({"KILL, 1", "TERM, 0"})
  void everyRobotStopsWhenTheProcessEnds(String signal, int guardians) {
    String key = Reach.Isolated.fresh().key();
    try (ChildProcess server = ServerProcess.start(key, 0);
        ChildProcess service = ChildProcess.java(Service.class, key, "" + guardians)) {
      List<String> goals =
          ACTIONS.stream()
              .map(action -> server.await("^start (" + action + " .*)").group(1))
              .toList();
      assertThat(service.handle().children()).as("guardians").hasSize(guardians);

      service.signal(signal);

      goals.forEach(goal -> server.await("^end " + goal));
      service.awaitExit();
    }
  }
}
