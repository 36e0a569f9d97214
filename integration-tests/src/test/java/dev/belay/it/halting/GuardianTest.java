package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.cli.Belay;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.TreeXml;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.halting.Mover;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A killed {@code belay run} stops its robot, and nobody else's. */
class GuardianTest {
  private static final String KEY = Reach.Isolated.fresh().key();
  private static final String ACTION =
      "<RosAction type='example_interfaces/action/Fibonacci' discovery_timeout='60000'"
          + " server_timeout='60000' stop_timeout='60000' goal.order='%d' action_name='%s'/>";

  private static ChildProcess server;
  private static RosContext bystander;
  private static GoalHandle<?, ?> bystandersGoal;

  private final List<String> goals = new ArrayList<>();
  private ChildProcess belay;

  @BeforeAll
  static void startServerAndBystander(@TempDir Path folder) throws IOException {
    server =
        RealNodes.TRANSPORT.startsWith("rcl") ? stockServer(folder) : ServerProcess.start(KEY, 50);
    bystander = RealNodes.context("bystander", KEY).build();
    var client = bystander.actionClient(Fibonacci.TYPE, "nav");
    Await.until("the server is found", client::isAvailable);
    bystandersGoal = client.asyncSendGoal(Mover.goalOf(99));
    server.await("^start nav 99");
  }

  /** An empty profile displaces Belay's, so the server uses shared memory as a robot's would. */
  private static ChildProcess stockServer(Path folder) throws IOException {
    Path profile =
        Files.writeString(
            folder.resolve("stock.xml"),
            "<profiles><participant profile_name='stock' is_default_profile='true'><rtps/>"
                + "</participant></profiles>");
    List<String> command =
        new ArrayList<>(
            List.of("env", "ROS_LOCALHOST_ONLY=1", "FASTRTPS_DEFAULT_PROFILES_FILE=" + profile));
    command.addAll(RealNodes.command(ServerProcess.class, KEY, "50"));
    ChildProcess stock = RealNodes.start(command);
    stock.await("^ready");
    return stock;
  }

  @AfterAll
  static void stopThem() {
    bystander.close();
    server.close();
  }

  @BeforeEach
  void startMission(@TempDir Path folder) throws IOException {
    Path tree = folder.resolve("mission.xml");
    String both = ACTION.formatted(1, "nav") + ACTION.formatted(2, "arm");
    Files.writeString(tree, TreeXml.document("Main", "<Parallel>" + both + "</Parallel>"));
    // setsid makes it the leader of a process group, as a shell does with a job.
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.addAll(
        RealNodes.command(
            Belay.class,
            "run",
            tree.toString(),
            "--distro=" + RealNodes.DISTRO.id(),
            "--transport=" + RealNodes.TRANSPORT,
            "--reach=isolated=" + KEY,
            "--ros-args",
            "--log-level",
            "debug"));
    belay = RealNodes.start(command);
    goals.add(server.await("^start (nav 1 .*)").group(1));
    goals.add(server.await("^start (arm 2 .*)").group(1));
  }

  @AfterEach
  void stopMission() {
    belay.close();
    assertThat(bystandersGoal.isLive()).isTrue();
    assertThat(server.output()).doesNotContain("cancel nav 99");
  }

  private ProcessHandle guardianOtherThan(long pid) {
    AtomicReference<ProcessHandle> found = new AtomicReference<>();
    Await.until(
        "a guardian runs",
        () -> {
          belay.handle().children().filter(child -> child.pid() != pid).forEach(found::set);
          return found.get() != null && commandLine(found.get()).contains("GuardianMain");
        });
    return found.get();
  }

  private static String commandLine(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc", "" + process.pid(), "cmdline"));
    } catch (IOException gone) {
      return "";
    }
  }

  private void assertGoalsEndAndGuardianExits(ProcessHandle guardian) {
    goals.forEach(goal -> server.await("^end " + goal));
    // An orphan that has exited has no command line, whether or not init has reaped it.
    Await.until("the guardian has exited", () -> commandLine(guardian).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterKill9TheGuardianCancelsTheGoalsAndExits(boolean wholeGroup) {
    ProcessHandle guardian = guardianOtherThan(0);

    ChildProcess.signal("KILL", wholeGroup ? -belay.pid() : belay.pid());

    assertGoalsEndAndGuardianExits(guardian);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void aGuardianThatDiesOrStopsReadingIsReplacedWithoutACancel(String signal) {
    ProcessHandle first = guardianOtherThan(0);
    awaitReading(first);

    ChildProcess.signal(signal, first.pid());
    ProcessHandle second = guardianOtherThan(first.pid());
    awaitReading(second);

    assertThat(commandLine(first)).isEmpty();
    goals.forEach(goal -> assertThat(server.output()).doesNotContain("cancel " + goal));
    belay.signal("KILL");
    assertGoalsEndAndGuardianExits(second);
  }

  private void awaitReading(ProcessHandle guardian) {
    belay.await("guardian \\(process " + guardian.pid() + "\\) is ready");
  }

  @Test
  void aSigtermToEveryProcessLeavesTheGuardianOnDuty() {
    ProcessHandle guardian = guardianOtherThan(0);
    awaitReading(guardian);

    ChildProcess.signal("TERM", guardian.pid());
    belay.signal("KILL");

    assertGoalsEndAndGuardianExits(guardian);
  }

  @Test
  void anOrderlyExitLeavesNoProcessBehind() {
    ProcessHandle guardian = guardianOtherThan(0);

    belay.signal("TERM");

    belay.expectExit(143);
    assertThat(commandLine(guardian)).isEmpty();
    goals.forEach(goal -> server.await("^end " + goal));
    assertThat(belay.lines())
        .noneMatch(line -> line.contains("guardian") && !line.contains("DEBUG"));
  }
}
