package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.halting.Mover;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The example in {@code examples/rcljava}, started as its README says. */
@EnabledIfSystemProperty(named = "belay.transport", matches = "rcljava")
class RclJavaExampleTest {
  private final NetworkNamespace host = NetworkNamespace.create();
  private ChildProcess server;
  private ChildProcess example;

  @BeforeEach
  void start() {
    host.run("ip link set lo multicast on && ip route add 224.0.0.0/4 dev lo");
    server = host.start(RealNodes.command(Server.class), System.getenv());
    server.await("^ready");
    example =
        host.start(
            Installed.words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-cp",
                Installed.LAUNCHER.resolveSibling("jars") + "/*:" + System.getenv("CLASSPATH"),
                Installed.ROOT.resolve("examples/rcljava/Race.java")),
            System.getenv());
  }

  @AfterEach
  void stop() {
    host.close();
  }

  @Test
  void itGetsItsOwnResultAndTheParallelCancelsTheSecondGoal() {
    assertThat(example.expectExit(0))
        .contains(
            "first goal: Succeeded[result=[0, 1, 1]]", "tree: SUCCESS", "goals still running: 0");
    server.await("^cancel 40");
  }

  @Test
  void itsGuardianCancelsAfterAKill() {
    server.await("^start 40");

    example.signal("KILL");

    server.await("^cancel 40");
    assertThat(example.output()).doesNotContain("tree:");
  }

  /** Answers the order 3 at once, and works on any other until it is cancelled. */
  static final class Server {
    private Server() {}

    public static void main(String[] arguments) throws IOException {
      try (RosContext ros = RealNodes.context("server", RealNodes.WHOLE_GRAPH).build()) {
        ros.actionServer(
            Fibonacci.TYPE,
            "fibonacci",
            goal -> {
              int order = goal.goal().order();
              System.out.println("start " + order);
              if (order == 3) {
                goal.succeed(Fibonacci.Result.builder().sequence(List.of(0, 1, 1)).build());
              }
              var unused =
                  goal.cancelRequest()
                      .thenRun(
                          () -> {
                            System.out.println("cancel " + order);
                            goal.canceled(Mover.result(0));
                          });
            });
        System.out.println("ready");
        System.in.readAllBytes();
      }
    }
  }
}
