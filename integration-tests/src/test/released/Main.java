// Runs each sample, and checks what the manual says of it. It also uses the names that the manual's text shows.
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assertions.*;
import dev.belay.core.*;
import dev.belay.interfaces.control_msgs.*;
import dev.belay.interfaces.example_interfaces.*;
import dev.belay.interfaces.geometry_msgs.*;
import dev.belay.interfaces.nav2_msgs.*;
import dev.belay.interfaces.std_msgs.Float64;
import dev.belay.monitor.*;
import dev.belay.msg.*;
import dev.belay.nav2.*;
import dev.belay.ros2.*;
import dev.belay.ros2.action.*;
import dev.belay.ros2.guardian.*;
import dev.belay.ros2.node.*;
import dev.belay.ros2.nodes.*;
import dev.belay.ros2.transport.*;
import dev.belay.sim.kit.*;
import dev.belay.sim.robot.*;
import java.net.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

public class Main {
  static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);

  static final List<Class<?>> NAMED =
      List.of(
          Blackboard.class, Control.class, Decorator.class, Diagnostic.Severity.class, Leaf.class,
          NodePlugin.class, Palette.class, StatefulAction.class, ThreadedAction.class, TickException.class,
          FieldException.class, FailureReason.class, FirstAnswer.class, GoalHandle.class, GoalObserver.class,
          GoalResult.Failed.class, GoalResult.Succeeded.class, GoalScope.class, RosArguments.class,
          RosNode.class, RosPublisherNode.class, RosServiceCondition.class, RosServiceNode.class,
          RosWaitNode.class, TopicReader.class, TransportException.class, RobotView.class,
          dev.belay.transport.fastdds.IsolatedNetwork.class);

  public static void main(String[] arguments) throws Exception {
    assertEquals(2, Samples.cdr());
    assertEquals(10, RecordSample.spin().timeAllowance().sec());
    Samples.laps();
    treeInJava();
    onTheBench();
    onTheGraph();
    System.out.println("all samples ran");
  }

  static void treeInJava() throws Exception {
    var registry = new NodeRegistry();
    for (String id : List.of("Patrol", "WaitForLowBattery", "GoTo")) {
      registry.register(
          NodeType.simpleAction(id, node -> Status.SUCCESS).withPorts(Port.input("pose", String.class, "")));
    }
    var docked = new AtomicInteger();
    try (Tree tree = Samples.builder(registry, docked)) {
      assertEquals(Status.SUCCESS, tree.run());
    }
    assertEquals(1, docked.get());
  }

  static void onTheBench() {
    var mission = new MissionTest();
    mission.aTimeoutStopsTheBase();
    mission.bench.close();
    var robot = new RobotTest();
    robot.drivesAroundACrate();
    robot.bench.close();

    try (var bench = new RosTestBench(Distro.JAZZY)) {
      bench.registry().register(IsHot.TYPE).register(RosActionNode.type("Grip", Grip::new));
      assertEquals(Status.SUCCESS, bench.run(bench.tree("<IsHot/>")));

      var gripper = bench.server(GripperCommand.TYPE, "gripper_controller/gripper_cmd");
      gripper.script().succeedAfter(Duration.ofMillis(500));
      assertEquals(Status.FAILURE, bench.run(bench.tree("<Timeout msec='100'><Grip/></Timeout>")));
      bench.clock().advance(Duration.ofSeconds(1));
      assertEquals(0.08, gripper.goal(1).goal().command().position());
    }
  }

  static void onTheGraph() throws Exception {
    try (RosContext robot = Samples.escalation(join("robot"), JAZZY);
        RosContext ros = Samples.escalation(join("client"), JAZZY)) {
      SimulatedRobot simulated = SimulatedRobot.start(robot);
      Samples.runningATree();
      assertEquals(0.3, simulated.state().pose().x(), 0.06);

      Samples.server(ros);
      var client = robot.actionClient(Fibonacci.TYPE, "fibonacci");
      var goal = client.asyncSendGoal(Fibonacci.Goal.builder().build());
      assertTrue(goal.acceptance().join());
      assertEquals(HaltOutcome.CANCELED, client.asyncCancelGoal(goal).join());

      try (Tree tree = new TreeLoader(new NodeRegistry()).load(Path.of("laps.xml"))) {
        Samples.monitoring(ros, tree).close();
        assertEquals(Optional.of(3), tree.blackboard().get("laps", Integer.class));
      }
      Report.write(Path.of("run.jsonl"), Path.of("run.html"));
    }
    try (RosContext counter = Samples.escalation(join("counter"), JAZZY)) {
      var cancelled = new AtomicBoolean();
      counter.actionServer(Fibonacci.TYPE, "fibonacci", goal -> {
        goal.cancelRequest().thenRun(() -> {
          cancelled.set(true);
          goal.canceled(Fibonacci.Result.builder().build());
        });
        count(goal);
      });
      try (RosContext ros = Samples.escalation(join("caller"), JAZZY)) {
        Samples.client(ros);
        assertTrue(cancelled.get());
      }
    }
  }

  static void count(ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> goal) {
    if (!goal.state().isTerminal()) {
      goal.publishFeedback(Fibonacci.Feedback.builder().build());
      java.util.concurrent.CompletableFuture.delayedExecutor(10, java.util.concurrent.TimeUnit.MILLISECONDS)
          .execute(() -> count(goal));
    }
  }

  static Transport join(String node) {
    return TransportProvider.named("fastdds")
        .open(new TransportOptions(NodeName.of(node), new Reach.Graph(), JAZZY, Map.of()));
  }
}
