package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Fleets over DDS, and an action {@code count} in the namespaces /a and /b whose goals the test
 * ends.
 */
abstract class FleetOnDds {
  static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);
  static final String COUNT =
      "<RosAction action_name='count' type='example_interfaces/action/Fibonacci' error='{error}'/>";
  static final Result NOTHING = Result.builder().build();

  private final Reach reach = Reach.Isolated.fresh();
  private final Map<String, BlockingQueue<ServerGoal<Goal, Feedback, Result>>> goals =
      Map.of("/a", new LinkedBlockingQueue<>(), "/b", new LinkedBlockingQueue<>());
  private final Deque<Runnable> closers = new ArrayDeque<>();

  @TempDir Path folder;
  RosContext world;

  @BeforeEach
  final void serve() {
    world = builder().name(NodeName.of("world")).start().ros();
    closers.push(world::close);
    goals.forEach(
        (robot, queue) -> world.actionServer(Fibonacci.TYPE, robot + "/count", queue::add));
  }

  @AfterEach
  final void close() {
    closers.forEach(Runnable::run);
  }

  final BelayNodeBuilder builder() {
    return BelayNode.builder("fleet")
        .interfaces(JAZZY)
        .environment(Map.of("ROS_HOME", folder.toString()))
        .reach(reach)
        .withoutGuardian();
  }

  final Fleet open(BelayNodeBuilder builder) {
    Fleet fleet = builder.startFleet();
    closers.push(fleet::close);
    return fleet;
  }

  static Mission start(BelayNode robot, String root) {
    String xml =
        "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + root + "</BehaviorTree></root>";
    return robot.start(robot.loader().loadText(xml, robot.treeOptions().build()));
  }

  /** The next goal in a robot's namespace, once the robot's node knows that it runs. */
  final ServerGoal<Goal, Feedback, Result> goalOf(BelayNode robot) throws InterruptedException {
    var goal = goals.get(robot.ros().transport().node().namespace()).take();
    robot.ros().liveGoals().stream()
        .filter(sent -> sent.id().equals(goal.id()))
        .forEach(sent -> sent.acceptance().join());
    return goal;
  }

  /** The same, for a server that ends its goal as soon as it is cancelled. */
  final ServerGoal<Goal, Feedback, Result> obedientGoalOf(BelayNode robot)
      throws InterruptedException {
    var goal = goalOf(robot);
    var unused = goal.cancelRequest().thenRun(() -> goal.canceled(NOTHING));
    return goal;
  }

  /** Halts a mission whose server does not stop. */
  final ServerGoal<Goal, Feedback, Result> leaveInDoubt(BelayNode robot)
      throws InterruptedException {
    Mission mission = start(robot, COUNT.replace("/>", " stop_timeout='100'/>"));
    var goal = goalOf(robot);
    mission.halt();
    assertThat(mission.await().goalsInDoubt()).hasSize(1);
    return goal;
  }

  final void assertCanWork(BelayNode robot) throws InterruptedException {
    Mission mission = start(robot, COUNT);
    goalOf(robot).succeed(NOTHING);
    assertThat(mission.await().succeeded()).isTrue();
  }

  static void assertIsHeld(BelayNode robot) {
    Mission mission = start(robot, COUNT);
    assertThat(mission.await().status()).isEqualTo(Status.FAILURE);
    assertThat(mission.tree().blackboard().get("error")).contains("PREVIOUS_GOAL_ACTIVE");
  }

  /** For what announces no change. The test's own timeout bounds it. */
  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(2_000_000);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  final Message call(String service, String type, Map<String, ?> request)
      throws InterruptedException {
    ServiceLayout layout = JAZZY.service(type);
    ServiceClient client = world.transport().client(service, layout);
    until(() -> !client.peers().isEmpty());
    var answer = new CompletableFuture<Message>();
    client.call(layout.request().convert(request), (server, reply) -> answer.complete(reply));
    return answer.join();
  }
}
