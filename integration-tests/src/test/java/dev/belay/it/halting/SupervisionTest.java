package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What stops a goal whose own process does not, on one host and with the default settings. */
class SupervisionTest {
  private static final String KEY = Reach.Isolated.fresh().key();
  private static ChildProcess server;

  @RegisterExtension final Installed processes = new Installed();
  @TempDir Path folder;

  @BeforeAll
  static void startServer() {
    server = ServerProcess.start(KEY, 100);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  private ChildProcess start(List<String> command) {
    Map<String, String> environment = new HashMap<>(RealNodes.environment());
    environment.put("ROS_HOME", folder.toString());
    return processes.start(environment, command);
  }

  private ChildProcess application(String... jvmOptions) {
    List<String> command = new ArrayList<>(RealNodes.command(ApplicationProcess.class, KEY));
    command.addAll(1, List.of(jvmOptions));
    return start(command);
  }

  private ChildProcess run(String tree) throws IOException {
    return start(RealNodes.belay(KEY, "run", Installed.tree(folder.resolve("Main.xml"), tree)));
  }

  private static String awaitGoal(String name) {
    return server.await("^start (" + name + " .*)").group(1);
  }

  private static List<String> awaitBaseAndArm() {
    return List.of(awaitGoal("nav 1"), awaitGoal("arm 1"));
  }

  @Test
  void aTickThatDoesNotEndIsNamedEvenWithNoLoggingBackend() {
    ChildProcess application =
        application("-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider");
    List<String> goals = awaitBaseAndArm();

    application.send("hang");

    long since = Long.parseLong(application.await("^hanging (\\d+)").group(1));
    goals.forEach(goal -> ServerProcess.assertCancelledAfterALease(server, goal, since));
    application.await("the lease has expired.* still in MayHang");
  }

  @Test
  void aTreeThatIsNoLongerTickedLosesOnlyItsOwnGoal() {
    ChildProcess application = application();
    List<String> others = awaitBaseAndArm();

    application.send("tick until it runs");

    long since = Long.parseLong(application.await("^last tick (\\d+)").group(1));
    ServerProcess.assertCancelledAfterALease(server, awaitGoal("nav 5"), since);
    others.forEach(goal -> assertThat(server.output()).doesNotContain("cancel " + goal));
  }

  @Test
  void theGuardianStopsTheGoalOfAFrozenProcessWhoseNodeThenFails() throws IOException {
    ChildProcess belay = run(RealNodes.endless("nav", 11));
    String goal = awaitGoal("nav 11");

    belay.signal("STOP");

    ServerProcess.assertCancelledAfterALease(server, goal, System.nanoTime());
    server.await("^stop message 11");
    belay.signal("CONT");
    assertThat(belay.expectExit(1)).contains("SUPERVISION_LOST");
  }

  @Test
  void theNextStartStopsTheGoalBeforeItsOwnWhenAllWereKilled() throws IOException {
    ChildProcess first = run(RealNodes.endless("nav", 12));
    String goal = awaitGoal("nav 12");
    first.signal("STOP");
    first.handle().children().forEach(ProcessHandle::destroyForcibly);
    first.close();

    ChildProcess second = run(RealNodes.endless("arm", 13));

    awaitGoal("arm 13");
    server.await("^stop message 12");
    assertThat(server.output()).containsSubsequence("end " + goal, "start arm 13");
    second.signal("TERM");
    second.expectExit(143);
    assertThat(folder.resolve("belay/leftovers")).isEmptyDirectory();
  }

  @Test
  void aSecondNodeOfTheSameNameLeavesALiveOnesGoalAlone() throws IOException {
    run(RealNodes.endless("nav", 14));
    String goal = awaitGoal("nav 14");

    run("<AlwaysSuccess/>").expectExit(0);

    assertThat(server.output()).doesNotContain("cancel " + goal);
  }

  @Test
  void theExitAndTheGuardianWaitForASlowAcceptance() throws IOException {
    ChildProcess killed = run(RealNodes.endless("slow", 15));
    server.await("^asked slow");
    ChildProcess stopped = run(RealNodes.endless("slow", 16));
    server.await("^asked slow");

    killed.signal("KILL");
    stopped.signal("TERM");

    assertThat(stopped.expectExit(143)).contains("CANCELED, stop confirmed");
    server.await("^end slow 15");
    server.await("^end slow 16");
  }

  @Test
  void oneGuardianServesEveryContextOfAProcessAndOutlastsTheFirst() {
    ChildProcess application = application();
    awaitBaseAndArm();
    application.send("add two robots");
    List<String> goals = List.of(awaitGoal("nav 6"), awaitGoal("nav 7"));
    application.send("close the first");
    application.await("^done close");
    assertThat(application.handle().children()).hasSize(1);
    goals.forEach(goal -> assertThat(server.output()).doesNotContain("cancel " + goal));

    application.signal("KILL");

    goals.forEach(goal -> server.await("^end " + goal));
  }

  @Test
  void afterMemoryHasRunOutTheGuardianIsStillKeptAndReplaced() {
    ChildProcess application = application("-Xmx32m");
    awaitBaseAndArm();
    ProcessHandle guardian = application.handle().children().findAny().orElseThrow();
    application.send("run out of memory");
    application.await("^done run out");
    assertThat(guardian.isAlive()).isTrue();

    guardian.destroyForcibly();
    application.await("starting another");
    application.send("run");
    List<String> goals = awaitBaseAndArm();
    application.signal("KILL");

    goals.forEach(goal -> server.await("^end " + goal));
  }

  @Test
  void noGoalLeavesIfTheGuardianCannotStartUnlessItIsTurnedOff() throws IOException {
    Path tree = Installed.tree(folder.resolve("Main.xml"), RealNodes.endless("nav", 17));
    List<String> withoutSetsid = List.of("env", "PATH=" + folder);

    String output =
        start(Installed.words(withoutSetsid, RealNodes.belay(KEY, "run", tree))).expectExit(1);

    assertThat(output).containsPattern("UNSUPERVISED: .*the guardian cannot start: .*setsid");
    assertThat(server.output()).doesNotContain("nav 17");
    start(Installed.words(withoutSetsid, RealNodes.belay(KEY, "run", tree, "--no-guardian")));
    awaitGoal("nav 17");
  }

  @Test
  void aDoubtIsPrintedWithNoLoggingBackend() {
    ChildProcess application =
        application("-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider");
    awaitBaseAndArm();
    server.signal("STOP");
    try {
      application.send("close the first");

      application.await("^belay: goal .* on /nav may still be running");
    } finally {
      server.signal("CONT");
    }
  }
}
