package dev.belay.it.halting;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.halting.Mover;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts and halts base and arm over and over, and logs each goal's outcome and its own use of
 * resources. It then waits for a line, and shuts down.
 */
final class SoakClient {
  static final int SAMPLES = 10;

  private SoakClient() {}

  public static void main(String[] arguments) throws IOException {
    int cycles = Integer.parseInt(arguments[0]);

    RosContext ros = RealNodes.context("soak", RealNodes.WHOLE_GRAPH).build();

    ros.addGoalObserver(
        (goal, event) -> {
          if (event instanceof GoalEvent.Outcome outcome) {
            System.out.println("outcome " + goal.id() + " " + outcome.outcome());
          }
        });
    Tree tree = RealNodes.tree(ros, new NodeRegistry(), "<Parallel><Nav/><Arm/></Parallel>");
    SplittableRandom random = new SplittableRandom(1);
    for (int cycle = 1; cycle <= cycles; ) {
      // One cycle in four is halted as soon as its goals are sent, accepted or not.
      if (start(tree, random.nextInt(4) == 0 ? GoalHandle::wasSent : GoalHandle::wasAccepted)) {
        tree.halt();
        if (cycle % 100 == 0) {
          System.out.println("cycle " + cycle);
        }
        if (cycle++ % (cycles / SAMPLES) == 0) {
          printResources();
        }
      }
    }
    System.out.println("finished");
    System.in.read();
    ros.shutDown().forEach(goal -> System.out.println("left in doubt " + goal.id()));
  }

  /** Returns false if the tree failed first, as it does while earlier goals are in doubt. */
  private static boolean start(Tree tree, Predicate<GoalHandle<?, ?>> ready) {
    SteadyClock clock = SteadyClock.system();
    boolean running;
    do {
      running = tree.tick() == Status.RUNNING;
      if (running
          && tree.root().children().stream()
              .allMatch(node -> ((Mover) node).lastGoal().filter(ready).isPresent())) {
        return true;
      }
      clock.await(new CompletableFuture<>(), clock.nanos() + (running ? 500_000 : 20_000_000));
    } while (running);
    return false;
  }

  private static void printResources() throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024;
    String status = Files.readString(Path.of("/proc/self/status"));
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      System.out.printf(
          "resources heap_kB=%d resident_kB=%s threads=%s descriptors=%d%n",
          heap, field(status, "RssAnon"), field(status, "Threads"), descriptors.count());
    }
  }

  private static String field(String status, String name) {
    Matcher matcher = Pattern.compile(name + ":\\s+(\\d+)").matcher(status);
    return matcher.find() ? matcher.group(1) : "?";
  }
}
