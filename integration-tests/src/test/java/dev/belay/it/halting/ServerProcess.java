package dev.belay.it.halting;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.halting.Mover;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Qos;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Serves the actions nav, arm and slow until its input ends, and logs each goal's life and what
 * comes on the topic stop. Arguments: the isolation key, and how many milliseconds a goal needs to
 * stop.
 */
final class ServerProcess {
  /** Longer than the default stop_timeout, and within the default server_timeout. */
  private static final Duration SLOW_ACCEPTANCE = ofMillis(4_500);

  private ServerProcess() {}

  static ChildProcess start(String key, int stopMillis) {
    ChildProcess server =
        RealNodes.start(RealNodes.command(ServerProcess.class, key, "" + stopMillis));
    server.await("^ready");
    return server;
  }

  /**
   * Checks that a goal's cancel came within half a second of the end of a lease that began then.
   */
  static void assertCancelledAfterALease(ChildProcess server, String goal, long sinceNanos) {
    long cancelledAt = Long.parseLong(server.await("^cancel " + goal + " (\\d+)").group(1));
    Duration time = Duration.ofNanos(cancelledAt - sinceNanos);
    System.out.println("cancelled after " + time.toMillis() + " ms");
    assertThat(time)
        .isBetween(RosContext.DEFAULT_LEASE.dividedBy(2), RosContext.DEFAULT_LEASE.plusMillis(500));
    server.await("^end " + goal);
  }

  public static void main(String[] arguments) throws IOException {
    long stopNanos = ofMillis(Integer.parseInt(arguments[1])).toNanos();
    try (RosContext ros = RealNodes.context("server", arguments[0]).build()) {
      for (String action : List.of("nav", "arm", "slow")) {
        ros.actionServer(Fibonacci.TYPE, action, new Work(action, ros.scheduler(), stopNanos));
      }
      ros.transport()
          .subscribe(
              "/stop",
              ros.interfaces().message("std_msgs/msg/String"),
              Qos.DEFAULT,
              (peer, message) -> System.out.println("stop message " + message.getString("data")));
      System.out.println("ready");
      System.in.readAllBytes();
    }
  }

  private record Work(String action, Scheduler scheduler, long stopNanos)
      implements ActionHandler<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> {
    @Override
    public CompletionStage<Boolean> accept(Fibonacci.Goal goal) {
      if (!action.equals("slow")) {
        return CompletableFuture.completedStage(true);
      }
      System.out.println("asked slow");
      CompletableFuture<Boolean> accepted = new CompletableFuture<>();
      scheduler.at(scheduler.nanos() + SLOW_ACCEPTANCE.toNanos(), () -> accepted.complete(true));
      return accepted;
    }

    @Override
    public void start(ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> goal) {
      String name = action + " " + goal.goal().order() + " " + goal.id();
      System.out.println("start " + name);
      var unused =
          goal.cancelRequest()
              .thenRun(
                  () -> {
                    System.out.println("cancel " + name + " " + System.nanoTime());
                    scheduler.at(
                        scheduler.nanos() + stopNanos,
                        () -> {
                          System.out.println("end " + name);
                          goal.canceled(Mover.result(0));
                        });
                  });
    }
  }
}
