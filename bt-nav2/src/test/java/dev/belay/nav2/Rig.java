package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.Distro;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.text.MessageText;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.PlanarPose;
import dev.belay.sim.robot.RobotListener;
import dev.belay.sim.robot.SeenGoal;
import dev.belay.sim.robot.SimulatedRobot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The simulated robot and Nav2's nodes on a test bench. Closing it checks that the robot is at
 * rest.
 */
final class Rig implements AutoCloseable, AfterEachCallback {
  final RosTestBench bench;
  final RosContext robotContext;
  final SimulatedRobot robot;

  /** The goals' actions and the services that were called, in order. */
  final List<String> requests = new ArrayList<>();

  /** Where the robot has been, ten times a second. */
  final List<PlanarPose> track = new ArrayList<>();

  Rig(Distro distro) {
    bench = new RosTestBench(distro);
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
    robotContext = bench.context(bench.network().join("robot"));
    robot =
        SimulatedRobot.start(
            robotContext,
            new RobotListener() {
              @Override
              public void onGoal(SeenGoal goal) {
                requests.add(goal.action());
              }

              @Override
              public void onServiceCall(String service) {
                requests.add(service);
              }
            });
    follow();
  }

  private void follow() {
    track.add(pose());
    at(0.1, this::follow);
  }

  /** A file of the corpus's {@code nav2} folder. Without the corpus, the test is skipped. */
  static Path shipped(String distro, String name) {
    String corpus = System.getProperty("belay.corpus", "");
    assumeTrue(!corpus.isEmpty(), "needs -Dbelay.corpus");
    return Path.of(corpus, "nav2", distro, name + ".xml");
  }

  static Duration seconds(double seconds) {
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }

  /** The poses in an entry, each as x;y. */
  static List<String> places(Tree tree, String key) {
    return tree.blackboard().getList(key, PoseStamped.class).orElseThrow().stream()
        .map(pose -> pose.pose().position())
        .map(at -> at.x() + ";" + at.y())
        .toList();
  }

  /** Does something so many seconds from now. */
  void at(double seconds, Runnable action) {
    bench.clock().after(seconds(seconds), action);
  }

  double now() {
    return bench.clock().nanos() / 1e9;
  }

  Status run(String xml) {
    return bench.run(bench.tree(xml));
  }

  Status tickFor(Tree tree, double seconds) {
    return bench.tickFor(tree, seconds(seconds));
  }

  PlanarPose pose() {
    return robot.state().pose();
  }

  void assertAt(double x, double y) {
    assertThat(pose().distanceTo(new PlanarPose(x, y, 0)))
        .as("the miss of %s", pose())
        .isLessThan(0.06);
  }

  void assertAt(double x, double y, double yaw) {
    assertAt(x, y);
    assertThat(pose().turnTo(yaw)).isCloseTo(0, within(0.06));
  }

  /** Runs a node, given as its ID and ports, which must fail without asking the robot anything. */
  void assertInvalidGoal(String node) {
    Tree tree = bench.tree("<" + node + " error='{error}'/>");

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("INVALID_GOAL");
    bench.clock().advance(Duration.ofSeconds(1));
    assertThat(requests).isEmpty();
  }

  /** The nearest that the robot has been to a place. */
  double closestTo(double x, double y) {
    return track.stream().mapToDouble(new PlanarPose(x, y, 0)::distanceTo).min().orElseThrow();
  }

  List<GoalState> states(String action) {
    return robot.goals(action).stream().map(SeenGoal::state).toList();
  }

  /** The seconds between one goal of an action and the next. */
  List<Double> gaps(String action) {
    List<SeenGoal> goals = robot.goals(action);
    return IntStream.range(1, goals.size())
        .mapToObj(i -> (goals.get(i).startNanos() - goals.get(i - 1).startNanos()) / 1e9)
        .toList();
  }

  /** A publisher on another node, which takes messages as text. */
  Consumer<String> publisher(String topic, String type, Qos qos) {
    MessageLayout layout = bench.ros().interfaces().message(type);
    Publisher publisher = bench.network().join("operator").publisher(topic, layout, qos);
    return text -> publisher.publish(MessageText.parse(layout, text));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    try (bench) {
      bench.ros().awaitStops();
      bench.clock().advance(Duration.ofSeconds(1));
      assertThat(robot.liveGoals()).isEmpty();
      assertThat(robot.state().isStill()).as("the base stands still").isTrue();
      assertThat(bench.escalations()).isEmpty();
    }
  }
}
