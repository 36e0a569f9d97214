package dev.belay.mission;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.monitor.Monitor;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.ros2.tf.TransformListener;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest extends FleetOnDds {
  @Test
  void robotsShareOneParticipantAndEachGoalGoesToItsOwn() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a");
    BelayNode b = fleet.add("b");
    Mission first = start(a, COUNT);
    Mission second = start(b, COUNT);

    goalOf(b).abort(NOTHING);
    goalOf(a).succeed(NOTHING);

    assertThat(first.await().status()).isEqualTo(Status.SUCCESS);
    assertThat(second.await().status()).isEqualTo(Status.FAILURE);
    assertThat(fleet.robots()).containsExactly(Map.entry("/a", a), Map.entry("/b", b));
    assertThat(first.tree().options().tickPeriod()).isEqualTo(Fleet.DEFAULT_TICK_PERIOD);
    List<Announcement> clients =
        world.transport().graph().announcements().stream()
            .filter(end -> end.name().endsWith("/count/_action/status"))
            .toList();
    assertThat(clients).hasSize(2);
    assertThat(clients.get(0).peer()).isEqualTo(clients.get(1).peer());
  }

  @Test
  void aDoubtHoldsOnlyItsOwnRobotAndSoDoesItsHook() throws Exception {
    var escalated = new LinkedBlockingQueue<String>();
    var freed = new CompletableFuture<Boolean>();
    Fleet fleet =
        open(
            builder()
                .onEscalation(
                    (goal, outcome) -> {
                      escalated.add(goal.action());
                      freed.join();
                    }));
    BelayNode a = fleet.add("/a");
    BelayNode b = fleet.add("/b");

    leaveInDoubt(a);

    assertThat(escalated.take()).isEqualTo("/a/count");
    assertIsHeld(a);
    assertCanWork(b);
    leaveInDoubt(b);
    assertThat(escalated.take()).isEqualTo("/b/count");
    freed.complete(true);
  }

  @Test
  void eachRobotSeesOnlyItsOwnTransforms() throws Exception {
    Fleet fleet = open(builder());
    MessageLayout layout = JAZZY.message("tf2_msgs/msg/TFMessage");
    Map.of("", 9.0, "/a", 1.0, "/b", 2.0)
        .forEach(
            (namespace, x) ->
                world
                    .transport()
                    .publisher(namespace + "/tf_static", layout, Qos.LATCHED)
                    .publish(
                        layout.convert(
                            Map.of(
                                "transforms",
                                List.of(
                                    Map.of(
                                        "header",
                                        Map.of("frame_id", "map"),
                                        "child_frame_id",
                                        "base_link",
                                        "transform",
                                        Map.of("translation", Map.of("x", x))))))));

    assertThat(positionOf(fleet.add("/a"))).isEqualTo(1.0);
    assertThat(positionOf(fleet.add("/b"))).isEqualTo(2.0);
  }

  private static double positionOf(BelayNode robot) throws InterruptedException {
    try (var transforms = TransformListener.open(robot.ros(), robot.ros().scheduler())) {
      until(() -> transforms.find("base_link", "map", Duration.ZERO).isPresent());
      return transforms.find("base_link", "map", Duration.ZERO).orElseThrow().position().x();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x:=y, /tf, /a/tf",
    "x:=y, /battery_status, /a/battery_status",
    "x:=y, /clock, /clock",
    "x:=y, x, /a/y",
    "/tf:=tf, /tf, /a/tf",
    "/tf:=other, /tf, /a/other",
    "tf:=/tf, /tf, /tf"
  })
  void remapRulesApplyInEachRobotsNamespace(String rule, String topic, String resolved) {
    BelayNode a = open(builder().arguments("--ros-args", "-r", rule)).add("/a");

    assertThat(a.ros().resolve(Remapping.Kind.TOPIC, topic)).isEqualTo(resolved);
  }

  @Test
  void aHaltReachesEveryRobotAlthoughTheFirstOnesTickIsStuck() throws Exception {
    var trap = new AtomicBoolean();
    var stuck = new CompletableFuture<Boolean>();
    var freed = new CompletableFuture<Boolean>();
    NodeType mayStick =
        NodeType.simpleCondition(
            "MayStick", config -> !trap.get() || (stuck.complete(true) && freed.join()));
    // So that only the halt can stop them.
    Fleet fleet =
        open(
            builder()
                .arguments("--ros-args", "-p", "lease:=600000")
                .nodes(registry -> registry.register(mayStick)));
    BelayNode a = fleet.add("/a");
    BelayNode b = fleet.add("/b");
    Mission first = start(a, "<ReactiveSequence><MayStick/>" + COUNT + "</ReactiveSequence>");
    Mission second = start(b, COUNT);
    var stuckGoal = obedientGoalOf(a);
    var soundGoal = obedientGoalOf(b);
    GoalHandle<?, ?> sent = a.ros().liveGoals().get(0);
    trap.set(true);
    stuck.join();

    var halted = CompletableFuture.supplyAsync(fleet::halt);

    try {
      assertThat(second.await().status()).isEqualTo(Status.IDLE);
      assertThat(soundGoal.state()).isEqualTo(GoalState.CANCELED);
      sent.result().join();
      assertThat(stuckGoal.state()).isEqualTo(GoalState.CANCELED);
    } finally {
      freed.complete(true);
    }
    assertThat(halted.join()).containsExactly(first, second);
    // The tick that was stuck goes on, and finds its goal cancelled.
    assertThat(first.await().failure().orElseThrow().code()).isEqualTo("CANCELED");
    assertCanWork(a);
  }

  @Test
  void aQueuedMissionWaitsForAResumeAfterAHalt() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a");
    Path trees =
        Files.writeString(
            folder.resolve("trees.xml"),
            "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + COUNT + "</BehaviorTree></root>");
    TreeServer.builder(a, () -> a.loader().read(trees)).whenBusy(TreeServer.WhenBusy.QUEUE).start();
    var client = world.actionClient(ExecuteTree.TYPE, "/a/" + TreeServer.DEFAULT_ACTION);
    var request = ExecuteTree.Goal.builder().targetTree("Main").build();
    var running = client.asyncSendGoal(request);
    obedientGoalOf(a);
    var queued = client.asyncSendGoal(request);
    queued.acceptance().join();

    fleet.halt();

    running.result().join();
    assertThat(call("/a/fleet/resume", "std_srvs/srv/Trigger", Map.of()).getString("message"))
        .isEqualTo("resumed");
    goalOf(a).succeed(NOTHING);
    assertThat(queued.result().join()).isInstanceOf(GoalResult.Succeeded.class);
  }

  @Test
  void aNodeCanHaltTheFleet() throws Exception {
    var fleet = new AtomicReference<Fleet>();
    NodeType haltAll =
        NodeType.simpleCondition("HaltAll", config -> fleet.get().halt().size() == 2);
    fleet.set(open(builder().nodes(registry -> registry.register(haltAll))));
    BelayNode a = fleet.get().add("/a");
    BelayNode b = fleet.get().add("/b");
    Mission other = start(b, COUNT);
    obedientGoalOf(b);

    Mission caller = start(a, "<Sequence>" + COUNT + "<HaltAll/>" + COUNT + "</Sequence>");
    goalOf(a).succeed(NOTHING);

    assertThat(caller.await()).hasToString("the tree was halted");
    assertThat(other.await()).hasToString("the tree was halted");
  }

  @Test
  void aRobotLeavesAndComesBackWhileAnotherWorks() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a");
    BelayNode b = fleet.add("/b");
    Mission leaving = start(a, COUNT);
    Mission staying = start(b, COUNT);
    obedientGoalOf(a);
    var goal = goalOf(b);

    a.close();

    assertThat(leaving.await().status()).isEqualTo(Status.IDLE);
    assertThat(fleet.robots()).containsOnlyKeys("/b");
    until(
        () ->
            world.transport().graph().announcements().stream()
                .noneMatch(end -> end.name().startsWith("/a/")));
    assertCanWork(fleet.add("/a"));
    goal.succeed(NOTHING);
    assertThat(staying.await().succeeded()).isTrue();
  }

  @Test
  void aDoubtOutlastsItsRobotsRemoval() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a");
    var goal = leaveInDoubt(a);
    a.close();

    BelayNode again = fleet.add("/a");

    assertIsHeld(again);
    assertCanWork(fleet.add("/b"));
    goal.canceled(NOTHING);
    until(() -> again.ros().liveGoals().isEmpty());
    assertCanWork(again);
  }

  @Test
  void closingCancelsEveryGoalBeforeItWaitsForAny() throws Exception {
    Fleet fleet = open(builder().arguments("--ros-args", "-p", "stop_timeout:=600000"));
    List<Mission> missions = List.of(start(fleet.add("/a"), COUNT), start(fleet.add("/b"), COUNT));
    var goals = List.of(goalOf(fleet.robots().get("/a")), goalOf(fleet.robots().get("/b")));

    var closed = CompletableFuture.runAsync(fleet::close);

    goals.forEach(goal -> goal.cancelRequest().toCompletableFuture().join());
    assertThat(closed).isNotDone();
    goals.forEach(goal -> goal.canceled(NOTHING));
    closed.join();
    assertThat(missions)
        .allSatisfy(mission -> assertThat(mission.await()).hasToString("the tree was halted"));
    assertThat(fleet.robots()).isEmpty();
    assertThatThrownBy(() -> fleet.add("/a")).hasMessage("the fleet is closed");
  }

  @Test
  void anOperatorPausesOneRobot() throws Exception {
    Fleet fleet = open(builder());
    Mission paused = start(fleet.add("/a"), "<Sleep msec='600000'/>");
    Mission other = start(fleet.add("/b"), "<Sleep msec='600000'/>");

    assertThat(call("/a/fleet/pause", "std_srvs/srv/Trigger", Map.of()).getBoolean("success"))
        .isTrue();

    assertThat(paused.tree().isPaused()).isTrue();
    assertThat(other.tree().isPaused()).isFalse();
  }

  @Test
  void aGuardCoversOnlyTheRobotOfItsNamespace() throws Exception {
    Fleet fleet = open(builder().requireGuard());
    RosContext onRobot = open(builder().name(NodeName.of("guard"))).add("/a").ros();
    onRobot.own(
        RobotGuard.start(
            onRobot.transport(), JAZZY, onRobot.scheduler(), Remapping.NONE, LeftoverStore.NONE));
    BelayNode b = fleet.add("/b");
    var server = b.ros().actionClient(Fibonacci.TYPE, "count");

    assertCanWork(fleet.add("/a"));

    until(server::isAvailable);
    Mission unguarded = start(b, COUNT.replace("/>", " discovery_timeout='200'/>"));
    assertThat(unguarded.await().failure().orElseThrow().code()).isEqualTo("UNSUPERVISED");
  }

  @Test
  void aChangedParameterReachesEveryRobotAndLeavesItsOtherSettings() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a", context -> context.stopTimeout(ofSeconds(9)));

    call(
        "/fleet/set_parameters",
        "rcl_interfaces/srv/SetParameters",
        Map.of(
            "parameters",
            List.of(Map.of("name", "lease", "value", Map.of("type", 2, "integer_value", 7000)))));

    assertThat(a.ros().lease()).hasSeconds(7);
    assertThat(a.ros().stopTimeout()).hasSeconds(9);
    assertThat(fleet.add("/b").ros().lease()).hasSeconds(7);
  }

  @Test
  void whatCannotBeAddedIsNamedAndChangesNothing() {
    Fleet fleet = open(builder().arguments("--ros-args", "-r", "__ns:=/site"));
    BelayNode first = fleet.add("a");

    assertThatThrownBy(() -> fleet.add("/site/a"))
        .hasMessage("the fleet has a robot in /site/a already");
    assertThatThrownBy(() -> fleet.add("/robot-1"))
        .hasMessageContaining("\"/robot-1\" is not a ROS name");
    assertThatThrownBy(() -> fleet.add("b", context -> context.lease(Duration.ZERO)))
        .hasMessageContaining("lease must be");
    assertThatThrownBy(() -> builder().leftovers(LeftoverStore.NONE).startFleet())
        .hasMessageContaining("is for one robot");
    assertThatThrownBy(() -> builder().monitor(Monitor.builder()).startFleet())
        .hasMessageContaining("is for one robot");
    assertThat(fleet.robots()).containsExactly(Map.entry("/site/a", first));
  }
}
