package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.time.SteadyClock;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.ros2.RosContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code belay guard} on a robot's host, and a mission on another. */
class GuardTest {
  @TempDir Path folder;

  private NetworkNamespace operator;
  private NetworkNamespace robot;
  private ChildProcess server;

  @BeforeEach
  void startHostsAndServer() {
    operator = NetworkNamespace.create();
    robot = operator.addNeighbour();
    server =
        robot.start(RealNodes.command(ServerProcess.class, RealNodes.WHOLE_GRAPH, "0"), Map.of());
  }

  @AfterEach
  void closeHosts() {
    if (operator != null) {
      operator.close();
    }
  }

  private ChildProcess belay(NetworkNamespace host, Object... arguments) {
    return host.start(
        RealNodes.belay(RealNodes.WHOLE_GRAPH, arguments), Map.of("ROS_HOME", folder.toString()));
  }

  private ChildProcess startGuard() {
    ChildProcess guard = belay(robot, "guard");
    guard.await("^Guarding");
    return guard;
  }

  private ChildProcess run(String tree, String... options) throws IOException {
    return belay(
        operator, "run", Installed.tree(folder.resolve("Main.xml"), tree), List.of(options));
  }

  private String awaitGoal() {
    return server.await("^start (nav .*)").group(1);
  }

  private void setLoss(int percent) {
    List.of(robot, operator).forEach(host -> host.loseArrivals(percent));
  }

  /** Returns when the robot stopped hearing. */
  private long cutLink() {
    robot.loseArrivals(100);
    long cut = System.nanoTime();
    operator.loseArrivals(100);
    return cut;
  }

  private static void letPass(Duration time) {
    SteadyClock clock = SteadyClock.system();
    clock.await(new CompletableFuture<>(), clock.nanos() + time.toNanos());
  }

  @Test
  void aCutLinkStopsTheGoalAndItsNodeFailsWhenTheLinkIsBack() throws IOException {
    ChildProcess guard = startGuard();
    ChildProcess mission = run(RealNodes.endless("nav", 1));
    String goal = awaitGoal();

    ServerProcess.assertCancelledAfterALease(server, goal, cutLink());

    server.await("^stop message 1");
    guard.await("was not renewed by its sender, and has ended");
    setLoss(0);
    assertThat(mission.expectExit(1)).contains("SUPERVISION_LOST");
    assertThat(server.lines()).filteredOn(line -> line.startsWith("start")).hasSize(1);
  }

  @Test
  void aBadLinkLapsesNothingUntilItIsCut() throws IOException {
    startGuard();
    run(RealNodes.endless("nav", 1), "--require-guard");
    String goal = awaitGoal();
    setLoss(20);
    letPass(RosContext.DEFAULT_LEASE.multipliedBy(2));
    assertThat(robot.arrivalsLost()).isPositive();
    assertThat(server.output()).doesNotContain("cancel");

    ServerProcess.assertCancelledAfterALease(server, goal, cutLink());
  }

  @Test
  void aGuardThatIsRestartedInMidGoalGoesOnGuardingIt() throws IOException {
    ChildProcess first = startGuard();
    run(RealNodes.endless("nav", 1));
    String goal = awaitGoal();

    first.close();
    ChildProcess second = startGuard();
    letPass(RosContext.DEFAULT_LEASE.plusSeconds(1));
    assertThat(server.output()).doesNotContain("cancel");
    cutLink();
    second.close();
    startGuard();

    ServerProcess.assertCancelledAfterALease(server, goal, System.nanoTime());
  }

  @Test
  void noGoalLeavesWhenTheGuardianFindsNoPort() {
    server.await("^ready");
    // The server has the first two ports of the domain, and the application gets the next two.
    robot
        .start(
            List.of(
                "/usr/bin/python3",
                "-uc",
                """
        import socket, sys
        held = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(300)]
        for port, one in enumerate(held, 7414): one.bind(('', port))
        print('taken'); sys.stdin.read()"""),
            Map.of())
        .await("^taken");

    ChildProcess application =
        robot.start(RealNodes.command(ApplicationProcess.class, RealNodes.WHOLE_GRAPH), Map.of());

    application.await("^FAILURE: .*the guardian cannot start: no UDP port");
    assertThat(server.output()).doesNotContain("start");
  }

  /** {@code make soak-lease}. */
  @Test
  @EnabledIfSystemProperty(named = "belay.minutes", matches = "\\d+")
  @Timeout(value = 12, unit = TimeUnit.HOURS)
  void lossAndBusyProcessorsLapseNoLease() throws IOException {
    ChildProcess guard = startGuard();
    setLoss(10);
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      robot.start(List.of("sh", "-c", "while :; do :; done"), Map.of());
    }
    String brief = "<Timeout msec='1000'>" + RealNodes.endless("arm", 2) + "</Timeout>";
    ChildProcess mission =
        run(
            "<Parallel>"
                + RealNodes.endless("nav", 1)
                + "<KeepRunningUntilFailure><ForceSuccess>"
                + brief
                + "</ForceSuccess></KeepRunningUntilFailure></Parallel>",
            "--require-guard");
    awaitGoal();

    letPass(Duration.ofMinutes(Integer.getInteger("belay.minutes")));

    long goals = server.lines().stream().filter(line -> line.startsWith("start")).count();
    System.out.printf("%d goals; the robot lost %d packets%n", goals, robot.arrivalsLost());
    assertThat(goals).isGreaterThan(2);
    assertThat(server.output()).doesNotContain("cancel nav");
    // At start-up, the mission says that it waits for the guardian to find the server.
    assertThat(
            mission.output().replaceAll("(?m)^\\[INFO] waiting for the action .*$", "")
                + guard.output())
        .doesNotContain("SUPERVIS", "lease", "renewed", "guardian");
  }
}
