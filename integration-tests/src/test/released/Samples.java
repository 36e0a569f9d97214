// The Java samples in the manual of 513fb56, word for word. Never change them to suit Belay.
import static dev.belay.core.Trees.*;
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

class Samples {
  static RosContext escalation(Transport transport, Interfaces interfaces) throws Exception {
    RosContext ros =
        RosContext.builder(transport, interfaces)
            .onEscalation((goal, outcome) -> System.err.println("Cut the motors: " + goal + " is " + outcome))
            .build();
    return ros;
  }

  static double cdr() throws Exception {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    MessageLayout layout = interfaces.message("geometry_msgs/PoseStamped");
    Message pose = layout.defaults().with("header.frame_id", "map").with("pose.position.x", 2);

    byte[] bytes = Cdr.encode(pose);
    double x = Cdr.decode(layout, bytes).getDouble("pose.position.x");
    return x;
  }

  static Monitor monitoring(RosContext ros, Tree tree) throws Exception {
    Monitor monitor =
        Monitor.builder()
            .ros(ros)
            .trace(Path.of("run.jsonl"))
            .page(new InetSocketAddress(InetAddress.getLoopbackAddress(), Monitor.DEFAULT_PAGE_PORT))
            .start();
    monitor.watch(tree); // each tree, before its first tick
    tree.run();
    return monitor;
  }

  static void laps() throws Exception {
    try (Tree tree = new TreeLoader(new NodeRegistry()).strict().load(Path.of("laps.xml"))) {
      Status result = tree.run();
    }
  }

  static Tree builder(NodeRegistry registry, AtomicInteger docked) throws Exception {
    NodeSpec mission =
        sequence(
            parallel(Threshold.one(), Threshold.one(),
                node("Patrol"),
                timeout(Duration.ofMinutes(20), node("WaitForLowBattery"))),
            node("GoTo").with("pose", "{dock}"),
            action("count", node -> {
              docked.incrementAndGet();
              return Status.SUCCESS;
            }));
    Tree tree = new TreeLoader(registry).strict().build(mission);
    return tree;
  }

  static void runningATree() throws Exception {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    var options = new TransportOptions(NodeName.of("mission"), new Reach.Graph(), interfaces, System.getenv());
    NodeRegistry registry = RosNodes.register(new NodeRegistry(), interfaces).register(GoTo.TYPE);

    try (RosContext ros =
            RosContext.builder(TransportProvider.named("fastdds").open(options), interfaces)
                .guard(Guardian.start("fastdds", options))
                .build();
        Tree tree =
            new TreeLoader(registry)
                .strict()
                .load(Path.of("mission.xml"), TreeOptions.builder().service(RosContext.class, ros).build())) {
      System.out.println(tree.run());
    }
  }

  static void client(RosContext ros) throws Exception {
    var client = ros.actionClient(Fibonacci.TYPE, "fibonacci");
    var goal = client.asyncSendGoal(Fibonacci.Goal.builder().order(50).build());

    if (goal.acceptance().join()) {
      System.out.println(goal.nextFeedback().join());
      HaltOutcome outcome = client.asyncCancelGoal(goal).join();
    }
  }

  static void server(RosContext ros) throws Exception {
    ros.actionServer(
        Fibonacci.TYPE,
        "fibonacci",
        goal -> goal.cancelRequest().thenRun(() -> goal.canceled(Fibonacci.Result.builder().build())));
  }
}

class RobotTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  @Test
  void drivesAroundACrate() {
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
    SimulatedRobot robot = SimulatedRobot.start(bench.context(bench.network().join("robot")));
    robot.addObstacle(new Box(0.8, -0.5, 1.2, 0.5));

    assertThat(bench.run(bench.tree("<NavigateToPose goal='2;0;0'/>"))).isEqualTo(Status.SUCCESS);

    assertThat(robot.state().pose().x()).isCloseTo(2, within(0.05));
    assertThat(robot.goals("navigate_to_pose")).hasSize(1);
  }
}

class MissionTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  @Test
  void aTimeoutStopsTheBase() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    var base = bench.server(NavigateToPose.TYPE, "navigate_to_pose");
    base.script().likeNav2().stopAfter(Duration.ofMillis(800));

    Tree tree = bench.tree("""
        <Timeout msec="60000">
          <RosAction action_name="navigate_to_pose" type="nav2_msgs/action/NavigateToPose" goal.pose="1;0;0"/>
        </Timeout>""");

    assertEquals(Status.FAILURE, bench.run(tree));
    bench.clock().advance(Duration.ofSeconds(1));
    assertEquals(GoalState.CANCELED, base.goal(0).state());
  }
}

final class IsHot extends RosTopicCondition<Float64> {
  static final NodeType TYPE = NodeType.condition("IsHot", IsHot::new).withPorts(PORTS);

  IsHot(NodeConfig config) { super(config, Float64.TYPE, "temperature"); }

  @Override protected boolean test(Float64 message) { return message.data() > 80; }
  @Override protected boolean cautiousAnswer() { return true; }
}

final class GoTo
    extends RosActionNode<NavigateToPose.Goal, NavigateToPose.Feedback, NavigateToPose.Result> {
  static final Input<PoseStamped> POSE = Port.input("pose", PoseStamped.class, "Where to drive");
  static final NodeType TYPE = RosActionNode.type("GoTo", GoTo::new).withPorts(POSE.required());

  GoTo(NodeConfig config) {
    super(config, NavigateToPose.TYPE, "navigate_to_pose");
  }

  @Override
  protected NavigateToPose.Goal goal() {
    return NavigateToPose.Goal.builder().pose(read(POSE)).build();
  }
}

final class Grip
    extends RosActionNode<GripperCommand.Goal, GripperCommand.Feedback, GripperCommand.Result> {
  Grip(NodeConfig config) {
    super(config, GripperCommand.TYPE, "gripper_controller/gripper_cmd");
  }

  private static GripperCommand.Goal gap(double metres) {
    return new GripperCommand.Goal(GripperCommandMsg.builder().position(metres).build());
  }

  @Override
  protected GripperCommand.Goal goal() {
    return gap(0);
  }

  @Override
  protected void onStop() {
    sendStopGoal(gap(0.08));
  }
}
