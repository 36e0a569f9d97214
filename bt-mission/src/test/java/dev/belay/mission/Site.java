package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeType;
import dev.belay.core.TreeDocument;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.mission.operator.RemoteBelay;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.transport.NodeName;
import dev.belay.sim.kit.InMemoryNetwork;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server of trees, a robot whose goals the test ends, and an operator, all in memory. */
final class Site implements AfterEachCallback {
  /** Sends its payload, a number, to the robot. */
  static final String WORK =
      "<RosAction name='work' action_name='/work' type='example_interfaces/action/Fibonacci' goal.order='{payload}' stop_timeout='600000'/>";

  /** The same, in doubt as soon as it is cancelled and has not ended. */
  static final String HASTY = WORK.replace("600000", "1");

  static final Fibonacci.Result NOTHING = Fibonacci.Result.builder().build();
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);

  private final ThreadScheduler wire = new ThreadScheduler();
  private final InMemoryNetwork network = new InMemoryNetwork(wire);
  private final Deque<RosContext> opened = new ArrayDeque<>();
  private final BlockingQueue<ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result>>
      goals = new LinkedBlockingQueue<>();
  private final List<ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result>> everyGoal =
      new CopyOnWriteArrayList<>();

  private final CompletableFuture<Boolean> over = new CompletableFuture<>();

  /** What a reload finds: the root of each tree, by its ID. */
  final Map<String, String> trees = new ConcurrentSkipListMap<>(Map.of("Work", WORK));

  final RosContext operator = join("operator");
  final List<String> progress = new CopyOnWriteArrayList<>();
  BelayNode node;
  RemoteBelay remote;

  Site() {
    join("robot")
        .actionServer(
            Fibonacci.TYPE,
            "/work",
            goal -> {
              everyGoal.add(goal);
              goals.add(goal);
              var unused = over.thenRun(() -> obey(goal));
            });
  }

  private RosContext join(String name) {
    opened.push(
        RosContext.builder(network.join(name), JAZZY)
            .stopTimeout(Duration.ofSeconds(20))
            .closeAtExit(false)
            .build());
    return opened.peek();
  }

  BelayNode open(NodeName name, NodeType... types) {
    BelayNode started =
        BelayNode.builder("unused")
            .transport(network.join(name))
            .interfaces(JAZZY)
            .closeAtExit(false)
            .nodes(registry -> List.of(types).forEach(registry::register))
            .start();
    opened.push(started.ros());
    return started;
  }

  TreeDocument read(BelayNode reader) {
    StringBuilder xml = new StringBuilder("<root BTCPP_format='4'>");
    trees.forEach(
        (id, root) -> xml.append("<BehaviorTree ID='" + id + "'>" + root + "</BehaviorTree>"));
    return reader.loader().readText(xml + "</root>");
  }

  /** Serves {@link #trees}, with room for two missions to wait. */
  TreeServer serve(TreeServer.WhenBusy whenBusy, NodeType... types) {
    node = open(NodeName.of("belay"), types);
    TreeServer server =
        TreeServer.builder(node, () -> read(node))
            .whenBusy(whenBusy)
            .queueLimit(2)
            .progress(progress::add)
            .start();
    remote = find("/belay").get(0);
    return server;
  }

  List<RemoteBelay> find(String where) {
    return RemoteBelay.find(operator, where, Duration.ofMinutes(1));
  }

  /** Returns once the server has accepted or rejected it, so that goals arrive in order. */
  GoalHandle<Feedback, Result> send(String tree, Object payload) {
    var goal = remote.missions().asyncSendGoal(new Goal(tree, payload.toString()));
    await(goal.acceptance());
    return goal;
  }

  /** The robot's next goal, which must be that of this payload. */
  ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> robotGets(int payload)
      throws InterruptedException {
    var goal = goals.take();
    assertThat(goal.goal().order()).isEqualTo(payload);
    return goal;
  }

  /** The payloads of all the goals that the robot has had. */
  List<Integer> robotHad() {
    return everyGoal.stream().map(goal -> goal.goal().order()).toList();
  }

  /** Cancels the robot's goal once that is asked for. */
  static void obey(ServerGoal<?, ?, Fibonacci.Result> goal) {
    goal.cancelRequest().thenRun(() -> goal.canceled(NOTHING));
  }

  /** Waits until a mission's client is told that it waits, for a reason with these words. */
  static void waits(GoalHandle<Feedback, Result> mission, String why) {
    until(
        () -> {
          assertThat(mission.resultNow()).isEmpty();
          return mission
              .latestFeedback()
              .map(feedback -> feedback.getString("message"))
              .filter(text -> text.startsWith("belay: waiting: ") && text.contains(why))
              .isPresent();
        });
  }

  /** A mission's end, as its state and its message. */
  static String endOf(GoalHandle<Feedback, Result> mission) {
    GoalResult<Result> end = await(mission.result());
    if (end instanceof GoalResult.Failed<Result> failed) {
      return failed.reason()
          + ": "
          + failed.result().map(Result::returnMessage).orElse(failed.message());
    }
    return "SUCCEEDED: " + ((GoalResult.Succeeded<Result>) end).result().returnMessage();
  }

  private static <T> T await(CompletableFuture<T> event) {
    until(event::isDone);
    return event.join();
  }

  static void until(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("the time left to wait").isPositive();
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    over.complete(true);
    opened.forEach(RosContext::haltCleanups);
    // The operator goes first, while its missions can still be cancelled.
    operator.liveGoals().forEach(goal -> await(goal.asyncCancel("the test is over")));
    opened.forEach(RosContext::close);
    wire.close();
  }
}
