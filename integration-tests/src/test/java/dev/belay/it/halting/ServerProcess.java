package dev.belay.it.halting;

import static java.time.Duration.ofMillis;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.halting.Mover;
import dev.belay.ros2.time.Scheduler;
import java.io.IOException;
import java.util.List;

/**
 * Serves the actions nav and arm until its input ends, and logs each goal's life. Arguments: the
 * isolation key, and how many milliseconds a goal needs to stop.
 */
final class ServerProcess {
  private ServerProcess() {}

  static ChildProcess start(String key, int stopMillis) {
    ChildProcess server =
        RealNodes.start(RealNodes.command(ServerProcess.class, key, "" + stopMillis));
    server.await("^ready");
    return server;
  }

  public static void main(String[] arguments) throws IOException {
    long stopNanos = ofMillis(Integer.parseInt(arguments[1])).toNanos();
    try (RosContext ros = RealNodes.context("server", arguments[0]).build()) {
      Scheduler scheduler = ros.scheduler();
      for (String action : List.of("nav", "arm")) {
        ros.actionServer(
            Fibonacci.TYPE,
            action,
            goal -> {
              String name = action + " " + goal.goal().order() + " " + goal.id();
              System.out.println("start " + name);
              Runnable stop =
                  () -> {
                    System.out.println("end " + name);
                    goal.canceled(Mover.result(0));
                  };
              var unused =
                  goal.cancelRequest()
                      .thenRun(
                          () -> {
                            System.out.println("cancel " + name + " " + System.nanoTime());
                            scheduler.at(scheduler.nanos() + stopNanos, stop);
                          });
            });
      }
      System.out.println("ready");
      System.in.readAllBytes();
    }
  }
}
