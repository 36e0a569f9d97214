package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.NodeRegistry;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript.OnCancel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shutdown and escalation with real threads. */
@Timeout(60)
class ShutdownTest {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.HUMBLE);

  private final ThreadScheduler world = new ThreadScheduler();
  private final InMemoryNetwork network = new InMemoryNetwork(world);
  private final ScriptedServer<Goal, Feedback, Result> nav =
      new ScriptedServer<>(() -> network.join("server"), INTERFACES, world, Fibonacci.TYPE, "/nav");
  private final NodeRegistry registry =
      new NodeRegistry().register(Mover.type("Nav", "nav", (node, hook) -> {}));
  private final CompletableFuture<HaltOutcome> escalation = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  @AfterEach
  void closeWorld() {
    nav.close();
    world.close();
  }

  private RosContext context() {
    RosContext ros =
        RosContext.builder(network.join("belay"), INTERFACES)
            .stopTimeout(ofSeconds(30))
            .lease(ofSeconds(60))
            .closeAtExit(false)
            .onEscalation((goal, outcome) -> escalation.complete(outcome))
            .build();
    ros.<AutoCloseable>own(() -> closed.complete(true));
    return ros;
  }

  private Tree tree(RosContext ros, String node, Duration haltBudget) {
    return new TreeLoader(registry)
        .loadText(
            "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + node + "</BehaviorTree></root>",
            TreeOptions.builder().service(RosContext.class, ros).haltBudget(haltBudget).build());
  }

  /** Ticks it once, which sends its goal. */
  private static GoalHandle<?, ?> start(Tree tree) {
    tree.tick();
    GoalHandle<?, ?> goal = HaltingBench.goalOf(tree, "Nav");
    assertThat(goal.acceptance().join()).isTrue();
    return goal;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"goal observer", "end of a tick", "halt", "closed tree", "timer", "escalation"})
  void closeReturnsAndStopsTheGoalsWhenItIsCalledFromA(String place) {
    RosContext ros = context();
    Tree tree = tree(ros, "<Nav stop_order='9'/>", ofMillis(50));
    start(tree);
    nav.script().succeedAfter(ofMillis(1));
    CompletableFuture<Boolean> returned = new CompletableFuture<>();
    Consumer<String> closeIfAt =
        here -> {
          if (here.equals(place)) {
            ros.close();
            returned.complete(true);
          }
        };
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            closeIfAt.accept("end of a tick");
          }

          @Override
          public void onHalt(Node node, HaltCause cause, int order) {
            closeIfAt.accept("halt");
          }

          @Override
          public void onClosed() {
            closeIfAt.accept("closed tree");
          }
        });
    ros.addGoalObserver((goal, event) -> closeIfAt.accept("goal observer"));

    switch (place) {
      case "goal observer" ->
          ros.actionClient(Fibonacci.TYPE, "nowhere").asyncSendGoal(Mover.goalOf(1));
      case "end of a tick" -> tree.tick();
      case "timer" -> ros.scheduler().at(ros.scheduler().nanos(), () -> closeIfAt.accept(place));
      case "escalation" -> ros.scheduler().dispatchUrgently(() -> closeIfAt.accept(place));
      default -> ros.close();
    }

    CompletableFuture.allOf(returned, closed).join();
    assertThat(ros.shutDown()).isEmpty();
    assertThat(HaltingBench.states(nav)).containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
  }

  @Test
  void noStopGoalIsLostWithAHaltBudgetOfZero() {
    nav.onGoal(
        goal -> {
          if (goal.goal().order() == 9) {
            goal.succeed(Mover.result(0));
          }
        });
    for (int round = 0; round < 200; round++) {
      RosContext ros = context();
      Tree tree = tree(ros, "<Nav stop_order='9'/>", Duration.ZERO);
      start(tree);
      CompletableFuture<Boolean> ticking = new CompletableFuture<>();
      tree.addObserver(
          new TreeObserver() {
            @Override
            public void onTickEnd(Status status) {
              ticking.complete(true);
            }
          });
      new Thread(tree::run).start();
      ticking.join();

      assertThat(ros.shutDown()).isEmpty();
    }

    assertThat(nav.goals()).filteredOn(goal -> goal.goal().order() == 9).hasSize(200);
  }

  @Test
  void treesThatNoThreadTicksAreAllHaltedBeforeAnyHasWaited() {
    nav.script().onCancel(OnCancel.NEVER_STOP);
    RosContext ros = context();
    List<GoalHandle<?, ?>> goals =
        Stream.<GoalHandle<?, ?>>generate(() -> start(tree(ros, "<Nav/>", Duration.ofHours(1))))
            .limit(5)
            .toList();
    CountDownLatch cancelled = new CountDownLatch(goals.size());
    ros.addGoalObserver(
        (goal, event) -> {
          if (event instanceof GoalEvent.CancelAcknowledged) {
            cancelled.countDown();
          }
          if (cancelled.getCount() == 0) {
            nav.goals().forEach(running -> running.canceled(Mover.result(0)));
          }
        });

    assertThat(ros.shutDown()).isEmpty();

    assertThat(escalation).isNotDone();
  }

  @Test
  void theEscalationHookDoesNotWaitForAnObserver() {
    nav.script().likeRclpy();
    try (RosContext ros = context()) {
      ros.addGoalObserver((goal, event) -> escalation.join());
      Tree tree = tree(ros, "<Nav stop_timeout='100'/>", Duration.ZERO);
      start(tree);

      tree.halt();

      assertThat(escalation.join().isInDoubt()).isTrue();
    }
  }
}
