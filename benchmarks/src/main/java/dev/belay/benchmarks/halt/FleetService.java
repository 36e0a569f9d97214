package dev.belay.benchmarks.halt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.core.Status;
import dev.belay.mission.BelayNode;
import dev.belay.mission.Fleet;
import dev.belay.mission.Mission;
import dev.belay.mission.MissionResult;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * A fleet with default settings, as the benchmark's child. Arguments: a tree, and the number of
 * robots. Each line of input halts all the missions, which then start again.
 */
public final class FleetService {
  private FleetService() {}

  /** Prints {@code driving}, and for each halt when it began and when its last cancel left. */
  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Fleet fleet =
        BelayNode.builder("fleet").interfaces(Interfaces.bundled(Distro.HUMBLE)).startFleet()) {
      Semaphore accepted = new Semaphore(0);
      int robots = Integer.parseInt(arguments[1]);
      for (int i = 0; i < robots; i++) {
        fleet
            .add("/robot" + i)
            .ros()
            .addGoalObserver(
                (goal, event) -> accepted.release(event instanceof GoalEvent.Accepted ? 1 : 0));
      }
      while (true) {
        for (BelayNode robot : fleet.robots().values()) {
          var unused =
              robot
                  .start(Path.of(arguments[0]))
                  .result()
                  .thenAccept(FleetService::requireCleanHalt);
        }
        accepted.acquireUninterruptibly(robots);
        System.out.println("driving");
        if (input.readLine() == null) {
          return;
        }
        halt(fleet);
      }
    }
  }

  private static void requireCleanHalt(MissionResult result) {
    if (result.status() != Status.IDLE || !result.goalsInDoubt().isEmpty()) {
      System.out.println("A mission went wrong: " + result);
      Runtime.getRuntime().halt(1);
    }
  }

  private static void halt(Fleet fleet) {
    List<GoalHandle<?, ?>> goals =
        fleet.robots().values().stream()
            .flatMap(robot -> robot.ros().liveGoals().stream())
            .toList();
    long began = System.nanoTime();
    fleet.halt().forEach(Mission::await);
    long lastSent =
        goals.stream()
            .mapToLong(goal -> goal.stopProgress().orElseThrow().cancelSentNanos().orElseThrow())
            .max()
            .orElseThrow();
    System.out.println("halt " + began + " " + lastSent);
  }
}
