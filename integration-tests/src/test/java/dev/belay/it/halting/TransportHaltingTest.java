package dev.belay.it.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.halting.HaltingBench;
import dev.belay.ros2.halting.Mover;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.transport.Reach;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.Service;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Halting in real time, with threads, on a real transport. Nothing here needs a packet fault. */
class TransportHaltingTest {
  /** Timeouts that a loaded machine does not reach. */
  private static final String NAV =
      "<Nav discovery_timeout='60000' server_timeout='60000' stop_timeout='60000' error='{why}'/>";

  private final String key = Reach.Isolated.fresh().key();
  private final ThreadScheduler serverTime = new ThreadScheduler();
  private final BlockingQueue<HaltOutcome> escalations = new LinkedBlockingQueue<>();
  private final RosContext ros =
      RealNodes.context("client", key)
          .withoutGuardian()
          .onEscalation((goal, why) -> escalations.add(why))
          .build();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  @AfterEach
  void close() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
    ros.liveGoals().forEach(GoalHandle::release);
    ros.close();
    serverTime.close();
  }

  private ScriptedServer<Goal, Feedback, Result> server() {
    var server =
        new ScriptedServer<>(
            () -> RealNodes.open("server", key),
            RealNodes.INTERFACES,
            serverTime,
            Fibonacci.TYPE,
            "/nav");
    opened.add(server);
    opened.add(() -> assertThat(server.violations()).isEmpty());
    return server;
  }

  private ChildProcess serverProcess() {
    ChildProcess server = ServerProcess.start(key, 0);
    opened.add(server);
    return server;
  }

  private Tree tree(String xml) {
    Tree tree = RealNodes.tree(ros, new NodeRegistry(), xml);
    opened.addFirst(tree);
    return tree;
  }

  private static CompletableFuture<Status> runOnAnotherThread(Tree tree) {
    return CompletableFuture.supplyAsync(tree::run, work -> new Thread(work).start());
  }

  private void awaitAccepted(int count) {
    Await.until(
        count + " goals are accepted",
        () -> ros.liveGoals().stream().filter(GoalHandle::wasAccepted).count() == count);
  }

  private void awaitOutcome(Tree tree, HaltOutcome outcome) {
    Await.until("the outcome is " + outcome, () -> HaltingBench.outcomeOf(tree, "Nav") == outcome);
  }

  @Test
  void aResultComesBack() {
    server().script().succeedAfter(ofMillis(20), Mover.result(5));
    Tree tree = tree(NAV.replace("/>", " order='3' answer='{answer}'/>"));

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);

    assertThat(tree.blackboard().get("answer")).contains(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<ReactiveSequence><ScriptCondition code='!flag'/>%s</ReactiveSequence>",
        "<ReactiveFallback><ScriptCondition code='flag'/>%s</ReactiveFallback>",
        "<Parallel success_count='1'>%s<Precondition if='flag' else='RUNNING'><AlwaysSuccess/></Precondition></Parallel>",
        "<Parallel>%s<Precondition if='flag' else='RUNNING'><AlwaysFailure/></Precondition></Parallel>"
      })
  void anEarlyEndCancelsALiveGoal(String parent) {
    var server = server();
    Tree tree = tree(parent.replace("%s", NAV));
    Await.until("the goal runs", () -> tree.tick() == Status.RUNNING && !server.goals().isEmpty());

    tree.blackboard().set("flag", true);
    assertThat(tree.run()).isNotEqualTo(Status.IDLE);

    assertThat(ros.awaitStops()).isEmpty();
    assertThat(HaltingBench.states(server)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aHaltFromAnotherThreadEndsTheLoopAndStartsNothing() {
    var server = server();
    Tree tree = tree("<RetryUntilSuccessful num_attempts='-1'>" + NAV + "</RetryUntilSuccessful>");
    CompletableFuture<Status> loop = runOnAnotherThread(tree);
    awaitAccepted(1);

    tree.halt();

    assertThat(loop.join()).isEqualTo(Status.IDLE);
    assertThat(ros.awaitStops()).isEmpty();
    assertThat(server.requests(Service.SEND_GOAL)).hasSize(1);
    assertThat(HaltingBench.states(server)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aTimeoutHaltsOnTheTickingThread() {
    server();
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    List<String> hooks = new ArrayList<>();
    NodeType watched =
        Mover.type(
            "Watched",
            "nav",
            (node, hook) -> {
              threads.add(Thread.currentThread());
              hooks.add(hook);
            });
    Tree tree =
        RealNodes.tree(
            ros, new NodeRegistry().register(watched), "<Timeout msec='200'><Watched/></Timeout>");
    Await.until("the server is found", ros.actionClient(Fibonacci.TYPE, "nav")::isAvailable);

    assertThat(tree.run()).isEqualTo(Status.FAILURE);

    assertThat(hooks).contains("onStop");
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void aCancelThatOvertakesASlowAcceptanceIsSentAgain() {
    var server = server();
    server.script().acceptAfter(ofMillis(500));
    Tree tree = tree(NAV);
    Await.until(
        "the goal has arrived",
        () -> tree.tick() == Status.RUNNING && !server.requests(Service.SEND_GOAL).isEmpty());

    tree.halt();

    awaitOutcome(tree, HaltOutcome.CANCELED);
    assertThat(HaltingBench.states(server)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void theNextGoalWaitsForTheStop() {
    var server = server();
    server.script().stopAfter(ofMillis(300));
    Tree tree =
        tree(
            "<ReactiveFallback><Sequence><ScriptCondition code='flag'/>"
                + NAV
                + "</Sequence>"
                + NAV
                + "</ReactiveFallback>");
    Await.until("the goal runs", () -> tree.tick() == Status.RUNNING && !server.goals().isEmpty());
    server.script().succeedAfter(ofMillis(1));

    tree.blackboard().set("flag", true);

    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(server.goal(1).startedAt()).isGreaterThan(server.goal(0).endedAt().orElseThrow());
  }

  @Test
  void aRefusalEscalatesAndALaterStopReplacesIt() throws InterruptedException {
    var server = server();
    server.script().likeRclpy();
    Tree tree = tree(NAV.replace("stop_timeout='60000'", "stop_timeout='300'"));
    var unused = runOnAnotherThread(tree);
    awaitAccepted(1);

    tree.halt();

    assertThat(escalations.take().isInDoubt()).isTrue();
    awaitOutcome(tree, HaltOutcome.REFUSED);
    server.script().onCancel(OnCancel.STOP);
    awaitOutcome(tree, HaltOutcome.CANCELED);
    assertThat(escalations).isEmpty();
  }

  @Test
  void aServerThatExitsIsLostAndItsSuccessorClearsTheDoubt() {
    var server = server();
    Tree tree = tree(NAV);
    CompletableFuture<Status> loop = runOnAnotherThread(tree);
    awaitAccepted(1);

    server.close();

    assertThat(loop.join()).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("why")).contains("SERVER_LOST");
    server.restart();
    awaitOutcome(tree, HaltOutcome.SERVER_RESTARTED);
    assertThat(server.requests(Service.SEND_GOAL)).hasSize(1);
  }

  @Test
  void aKilledServerIsLostToItsSuccessorWhileItIsStillMatched() {
    ChildProcess first = serverProcess();
    Tree tree = tree(NAV);
    CompletableFuture<Status> loop = runOnAnotherThread(tree);
    awaitAccepted(1);

    first.close();
    ChildProcess successor = serverProcess();

    assertThat(loop.join()).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("why")).contains("SERVER_LOST");
    awaitOutcome(tree, HaltOutcome.SERVER_RESTARTED);
    assertThat(successor.output()).doesNotContain("start nav");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBurstOf64EndsCancelled(boolean paused) {
    ChildProcess server = serverProcess();
    Tree tree = tree("<Parallel>" + NAV.repeat(64) + "</Parallel>");
    var unused = runOnAnotherThread(tree);
    awaitAccepted(64);
    List<GoalHandle<?, ?>> goals = ros.liveGoals();
    if (paused) {
      server.signal("STOP");
      serverTime.at(serverTime.nanos() + ofSeconds(2).toNanos(), () -> server.signal("CONT"));
    }

    tree.halt();

    assertThat(ros.awaitStops()).isEmpty();
    assertThat(goals)
        .allMatch(goal -> goal.haltOutcome().equals(Optional.of(HaltOutcome.CANCELED)));
    goals.forEach(goal -> server.await("^end nav 1 " + goal.id()));
  }
}
