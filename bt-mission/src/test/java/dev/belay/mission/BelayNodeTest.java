package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.monitor.Monitor;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import dev.belay.sim.robot.SimulatedRobot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Missions over DDS, against a server whose goals the test ends. */
class BelayNodeTest {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);
  private static final String COUNT =
      "<RosAction action_name='count' type='example_interfaces/action/Fibonacci' error='{error}' %s/>";
  private static final Result NOTHING = Result.builder().build();

  private final Reach reach = Reach.Isolated.fresh();
  private final BlockingQueue<ServerGoal<Goal, Feedback, Result>> goals =
      new LinkedBlockingQueue<>();
  private final Deque<BelayNode> opened = new ArrayDeque<>();

  @TempDir Path folder;

  @BeforeEach
  void serve() {
    open(builder("robot")).ros().actionServer(Fibonacci.TYPE, "/count", goals::add);
  }

  @AfterEach
  void close() {
    opened.forEach(BelayNode::close);
  }

  private BelayNodeBuilder builder(String name) {
    return BelayNode.builder(name)
        .interfaces(JAZZY)
        .environment(Map.of("ROS_HOME", folder.toString()))
        .reach(reach)
        .withoutGuardian();
  }

  private BelayNode open(BelayNodeBuilder builder) {
    opened.push(builder.start());
    return opened.peek();
  }

  private Path file(String root) throws IOException {
    return Files.writeString(
        folder.resolve("tree.xml"),
        "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + root + "</BehaviorTree></root>");
  }

  /** A server that ends its goal as soon as it is cancelled. */
  private ServerGoal<Goal, Feedback, Result> obedientGoal() throws InterruptedException {
    var goal = goals.take();
    goal.cancelRequest().thenRun(() -> goal.canceled(NOTHING));
    return goal;
  }

  @Test
  void aMissionHasItsTreesResult() throws Exception {
    Mission mission =
        open(builder("mission")).start(file(COUNT.formatted("result.sequence='{numbers}'")));

    goals.take().succeed(new Result(List.of(1, 1, 2)));

    assertThat(mission.await().succeeded()).isTrue();
    assertThat(mission.tree().blackboard().get("numbers")).contains(List.of(1, 1, 2));
  }

  @Test
  void aMissionReturnsTheValueUnderResult() throws Exception {
    Mission mission = open(builder("mission")).start(file(COUNT.formatted("result='{result}'")));

    goals.take().succeed(new Result(List.of(1, 1, 2)));

    assertThat(mission.await().valueAsText()).contains("{\"sequence\":[1,1,2]}");
    assertThat(mission.await().failure()).isEmpty();
  }

  @Test
  void aFailedMissionNamesTheRosNodeThatHasNoErrorPorts() throws Exception {
    Path file =
        file(
            "<Sequence><SetBlackboard output_key='result' value='half'/>"
                + COUNT.formatted("name='count'").replace("error='{error}'", "")
                + "</Sequence>");
    Mission mission = open(builder("mission")).start(file);

    goals.take().abort(NOTHING);

    MissionResult result = mission.await();
    assertThat(result.failure().orElseThrow().code()).isEqualTo("ABORTED");
    assertThat(result.failure().orElseThrow().reason()).contains("/count");
    assertThat(result.toString())
        .startsWith("the tree ended with FAILURE: " + file + ":1: count: ABORTED: ");
    assertThat(result.value()).contains("half");
  }

  @Test
  void aHaltReachesTheRobotAndEndsTheMissionAlthoughANodeNeverReturns() throws Exception {
    CompletableFuture<Boolean> stuck = new CompletableFuture<>();
    CompletableFuture<Boolean> freed = new CompletableFuture<>();
    NodeType trap =
        NodeType.simpleCondition(
            "Trap",
            config ->
                config.service(RosContext.class).liveGoals().stream()
                        .noneMatch(GoalHandle::wasAccepted)
                    || (stuck.complete(true) && freed.join()));
    BelayNode node = open(builder("mission").nodes(registry -> registry.register(trap)));
    Mission mission =
        node.start(file("<ReactiveSequence><Trap/>" + COUNT.formatted("") + "</ReactiveSequence>"));
    var goal = obedientGoal();
    stuck.join();
    GoalHandle<?, ?> sent = node.ros().liveGoals().get(0);

    try {
      mission.halt();

      assertThat(mission.await().toString()).contains("Trap", "did not return");
      assertThat(goal.state()).isEqualTo(GoalState.CANCELED);
      assertThat(sent.stopProgress().orElseThrow().cause()).contains("the mission was halted");
    } finally {
      freed.complete(true);
    }
  }

  @Test
  void aHaltedMissionEndsOnlyWhenItsGoalHas() throws Exception {
    BelayNode node = open(builder("mission"));
    Mission slow = node.start(file(COUNT.formatted("stop_timeout='600000'")));
    var goal = goals.take();

    slow.halt();
    goal.cancelRequest().toCompletableFuture().join();

    // A whole other mission passes meanwhile, and does not wait for a goal that is not its own.
    assertThat(node.start(file("<Sleep msec='20'/>")).await().succeeded()).isTrue();
    assertThat(slow.result()).isNotDone();
    goal.canceled(NOTHING);
    assertThat(slow.await())
        .isEqualTo(
            new MissionResult(
                Status.IDLE,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                List.of()));
  }

  @Test
  void aGoalInDoubtIsInTheResultAndHoldsTheNextMission() throws Exception {
    var escalated = new CompletableFuture<HaltOutcome>();
    BelayNode node =
        open(
            builder("mission")
                .arguments("--ros-args", "-p", "stop_timeout:=100")
                .onEscalation((goal, outcome) -> escalated.complete(outcome)));
    Mission first =
        node.start(
            file(
                "<Parallel success_count='1'>"
                    + COUNT.formatted("")
                    + "<WaitValueUpdate entry='go'><AlwaysSuccess/></WaitValueUpdate></Parallel>"));
    goals.take().publishFeedback(Feedback.builder().build());
    node.ros().liveGoals().get(0).acceptance().join();

    first.tree().blackboard().set("go", true);

    MissionResult result = first.await();
    assertThat(result.status()).isEqualTo(Status.SUCCESS);
    assertThat(result.succeeded()).isFalse();
    assertThat(result.toString())
        .matches(
            "the tree ended with SUCCESS, but goal .* on /count may still be running: UNCONFIRMED");
    assertThat(escalated.join()).isEqualTo(HaltOutcome.UNCONFIRMED);
    Mission second = node.start(file(COUNT.formatted("")));
    assertThat(second.await().status()).isEqualTo(Status.FAILURE);
    assertThat(second.tree().blackboard().get("error")).contains("PREVIOUS_GOAL_ACTIVE");
    assertThat(goals).isEmpty();
  }

  @Test
  void theArgumentsNameRemapAndTuneTheNode() throws Exception {
    BelayNode node =
        open(
            builder("mission")
                .arguments(
                    "--ros-args",
                    "-r",
                    "__ns:=/r1",
                    "-r",
                    "count:=/count",
                    "-p",
                    "tick_period:=25"));

    Mission mission = node.start(file(COUNT.formatted("")));
    goals.take().succeed(NOTHING);

    assertThat(mission.await().succeeded()).isTrue();
    assertThat(node.ros().transport().node()).hasToString("/r1/mission");
    assertThat(mission.tree().options().tickPeriod()).hasMillis(25);
  }

  @Test
  void whatANodeThrowsIsInTheResult() throws Exception {
    NodeType faulty =
        NodeType.simpleAction(
            "Spin",
            config -> {
              throw new IllegalStateException("jammed");
            });

    MissionResult result =
        open(builder("mission").nodes(registry -> registry.register(faulty)))
            .start(file("<Spin/>"))
            .await();

    assertThat(result.status()).isEqualTo(Status.FAILURE);
    assertThat(result.error()).containsInstanceOf(TickException.class);
    assertThat(result.toString()).endsWith("jammed");
  }

  @Test
  void closingTheNodeEndsItsMissionsAndTakesNoMore() throws Exception {
    BelayNode node = open(builder("mission"));
    Mission mission = node.start(file(COUNT.formatted("")));
    var goal = obedientGoal();

    node.close();

    assertThat(goal.state()).isEqualTo(GoalState.CANCELED);
    assertThat(mission.await().status()).isEqualTo(Status.IDLE);
    assertThatThrownBy(() -> node.start(file("<AlwaysSuccess/>"))).hasMessage("the node is closed");
  }

  @Test
  void anInterruptOfTheWaitHaltsTheMission() throws Exception {
    Mission mission = open(builder("mission")).start(file(COUNT.formatted("")));
    var goal = obedientGoal();

    Thread.currentThread().interrupt();
    MissionResult result = mission.await();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.status()).isEqualTo(Status.IDLE);
    assertThat(goal.state()).isEqualTo(GoalState.CANCELED);
  }

  @Test
  void aHaltEndsAMissionThatStillWaitsForItsClock() throws Exception {
    BelayNode node = open(builder("mission").arguments("--ros-args", "-p", "use_sim_time:=true"));

    for (int i = 0; i < 20; i++) {
      Mission mission = node.start(file("<AlwaysSuccess/>"));
      mission.halt();
      assertThat(mission.await().status()).isEqualTo(Status.IDLE);
    }
  }

  @Test
  void aTreeWithOtherOptionsIsRefused() throws Exception {
    BelayNode node = open(builder("mission"));

    try (Tree stranger = node.loader().load(file("<AlwaysSuccess/>"))) {
      assertThatThrownBy(() -> node.start(stranger)).hasMessageContaining("treeOptions()");
    }
  }

  @Test
  void aTransportThatIsOpenGivesTheNodeItsNameAndIsClosedWithIt() throws Exception {
    Transport transport =
        TransportProvider.named("fastdds")
            .open(new TransportOptions(NodeName.of("mine"), reach, JAZZY, Map.of()));
    BelayNode node =
        open(
            builder("mission")
                .arguments("--ros-args", "-r", "mine:work:=/count")
                .transport(transport));

    Mission mission = node.start(file(COUNT.formatted("").replace("'count'", "'work'")));
    goals.take().succeed(NOTHING);

    assertThat(mission.await().succeeded()).isTrue();
    node.close();
    assertThatThrownBy(
            () -> transport.publisher("/late", JAZZY.message("std_msgs/Empty"), Qos.DEFAULT))
        .isInstanceOf(TransportException.class);
  }

  @Test
  void theMonitorWatchesEachMission() throws Exception {
    Path trace = folder.resolve("run.jsonl");
    BelayNode node = open(builder("mission").monitor(Monitor.builder().trace(trace)));

    node.start(file("<AlwaysSuccess name='first'/>")).await();
    node.start(file("<AlwaysSuccess name='second'/>")).await();
    node.close();

    assertThat(trace).content().contains("first", "second");
  }

  @Test
  void aNodeHasAGuardianWhichAFailedStartEnds() {
    Supplier<BelayNodeBuilder> guarded =
        () -> BelayNode.builder("mission").interfaces(JAZZY).environment(Map.of()).reach(reach);

    try (BelayNode node = guarded.get().start()) {
      assertThat(ProcessHandle.current().children()).hasSize(1);
    }
    assertThatThrownBy(guarded.get().monitor(Monitor.builder().trace(folder))::start)
        .isInstanceOf(UncheckedIOException.class);

    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void layoutsAreProvedByTheGraphOrNotTakenAtAll() {
    BelayNodeBuilder unnamed = BelayNode.builder("mission").environment(Map.of()).withoutGuardian();
    SimulatedRobot.start(opened.peek().ros());

    assertThat(open(unnamed.reach(reach)).ros().interfaces().distro()).isEqualTo(Distro.JAZZY);
    assertThatThrownBy(unnamed.reach(Reach.Isolated.fresh()).surveyTime(Duration.ZERO)::start)
        .isInstanceOf(InterfaceException.class);
  }
}
