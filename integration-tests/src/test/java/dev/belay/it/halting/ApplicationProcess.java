package dev.belay.it.halting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.it.support.Await;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.halting.Mover;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An application that runs base and arm with the library's defaults, and does nothing about its own
 * exit. It takes the commands below on its input.
 */
final class ApplicationProcess {
  private static final long FAMINE_NANOS = 1_500_000_000;

  private final String key;
  private final RosContext ros;
  private final AtomicBoolean hang = new AtomicBoolean();
  private Object[] hoard;

  private ApplicationProcess(String key) {
    this.key = key;
    this.ros = RealNodes.context("application", key).build();
  }

  public static void main(String[] arguments) throws IOException {
    var application = new ApplicationProcess(arguments[0]);
    application.obey("run");
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String command; (command = commands.readLine()) != null; ) {
      application.obey(command);
    }
  }

  private void obey(String command) {
    switch (command) {
      case "exit" -> System.exit(7);
      case "hang" -> hang.set(true);
      case "run" -> {
        Tree tree =
            tree(
                "<ReactiveSequence><MayHang/><Parallel><Nav error_msg='{why}'/><Arm/></Parallel></ReactiveSequence>");
        new Thread(() -> System.out.println(tree.run() + ": " + tree.blackboard().get("why")))
            .start();
      }
      case "tick until it runs" -> {
        Tree tree = tree("<Nav order='5'/>");
        Await.until(
            "the goal runs",
            () ->
                tree.tick() == Status.RUNNING
                    && ((Mover) tree.root())
                        .lastGoal()
                        .filter(GoalHandle::wasAccepted)
                        .isPresent());
        System.out.println("last tick " + System.nanoTime());
      }
      case "add two robots" -> {
        for (int robot : List.of(6, 7)) {
          RealNodes.context("robot" + robot, key)
              .build()
              .actionClient(Fibonacci.TYPE, "nav")
              .asyncSendGoal(Mover.goalOf(robot));
        }
      }
      case "close the first" -> ros.close();
      case "run out of memory" -> starve();
      default -> throw new IllegalArgumentException(command);
    }
    System.out.println("done " + command);
  }

  private Tree tree(String xml) {
    NodeType mayHang =
        NodeType.simpleCondition(
            "MayHang",
            config -> {
              if (hang.get()) {
                System.out.println("hanging " + System.nanoTime());
                new CompletableFuture<>().join();
              }
              return true;
            });
    return RealNodes.tree(ros, new NodeRegistry().register(mayHang), xml);
  }

  /** For a while, takes every byte that becomes free. */
  private void starve() {
    long end = System.nanoTime() + FAMINE_NANOS;
    int size = 1 << 16;
    while (System.nanoTime() < end) {
      try {
        hoard = new Object[] {hoard, size > 0 ? new byte[size] : null};
      } catch (OutOfMemoryError full) {
        size /= 16;
      }
    }
    hoard = null;
  }
}
