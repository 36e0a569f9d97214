package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.GripperCommand;
import dev.belay.interfaces.std_msgs.Bool;
import dev.belay.msg.Distro;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.node.DataFile;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RecordingSubscriber;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.PlanarPose;
import dev.belay.sim.robot.RobotListener;
import dev.belay.sim.robot.SeenGoal;
import dev.belay.sim.robot.SimulatedRobot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@code examples/order.xml}, interrupted at random moments, as the simulated robot's servers see
 * it.
 */
class OrderTest {
  private static final Path TREE = Path.of("../examples/order.xml");
  private static final Path ORDER = Path.of("../examples/order.yaml");
  private static final int PICKS = 12;
  private static final double BACK_UP = 0.2;

  @TempDir Path folder;

  /** One seed's robot, and the Belays that run the order on it one after another. */
  private static final class Shift implements RobotListener, AutoCloseable {
    final RosTestBench bench = new RosTestBench(Distro.JAZZY);
    final SimulatedRobot robot;
    final RecordingSubscriber<Bool> lamp = bench.subscriber(Bool.TYPE, "/lamp");
    final Random random;

    /**
     * What has succeeded, apart from recharging and backing up, with a step that was done twice in
     * a row as one.
     */
    final List<String> steps = new ArrayList<>();

    final List<String> faults = new ArrayList<>();
    final Queue<Runnable> writes = new ArrayDeque<>();
    Tree tree;
    boolean killed;
    int stows;
    int interruptions;
    PlanarPose shelf;

    Shift(long seed) {

      random = new Random(seed);
      RosNodes.register(bench.registry(), bench.ros().interfaces());
      Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
      robot = SimulatedRobot.start(bench.context(bench.network().join("robot")), this);
      // An order that hangs must fail its test.
      after(3000, () -> tree.halt());
    }

    @Override
    public void onGoal(SeenGoal goal) {
      if (goal.goal() instanceof FollowJointTrajectory.Goal arm && shoulder(arm) < 0) {
        stows++;
      }
    }

    @Override
    public void onEnd(SeenGoal goal) {
      PlanarPose pose = robot.state().pose();
      if (goal.action().equals("backup")
          && shelf != null
          && pose.distanceTo(shelf) > BACK_UP + 0.005) {
        faults.add("it backed up " + pose.distanceTo(shelf));
      }
      if (goal.state() != GoalState.SUCCEEDED) {
        return;
      }
      if (goal.goal() instanceof FollowJointTrajectory.Goal arm && shoulder(arm) >= 0) {
        step(shoulder(arm) > 0 ? "reach" : "fold");
      } else if (goal.goal() instanceof GripperCommand.Goal grip) {
        boolean grasps = grip.command().position() < 0.05;
        shelf = grasps ? pose : null;
        step(
            grasps
                ? "grasp " + Math.round((pose.y() + 1.1) / 0.2) + " at x " + Math.round(pose.x())
                : "release at x " + Math.round(pose.x()));
      }
    }

    private static double shoulder(FollowJointTrajectory.Goal goal) {
      return goal.trajectory().points().get(0).positions().get(0);
    }

    private void step(String step) {
      if (steps.isEmpty() || !steps.get(steps.size() - 1).equals(step)) {
        steps.add(step);
      }
    }

    void after(double seconds, Runnable event) {
      bench.clock().after(Duration.ofNanos((long) (seconds * 1e9)), event);
    }

    /** A disk that takes up to 50 ms. */
    private void writeLater(Runnable write) {
      if (killed || tree.isClosed()) {
        write.run();
        return;
      }
      writes.add(write);
      after(
          random.nextDouble() / 20,
          () -> Optional.ofNullable(writes.poll()).ifPresent(Runnable::run));
    }

    Status run(Checkpoint checkpoint) {
      killed = false;
      tree = bench.tree(TREE, bench.options().set("order", DataFile.read(ORDER)));
      assertThat(tree.diagnostics()).isEmpty();
      Checkpointer.attach(tree, checkpoint, bench.ros().interfaces(), this::writeLater);
      Status status = tree.run();
      killed = true;
      while (!writes.isEmpty()) {
        writes.remove().run();
      }
      tree.close();
      bench.ros().awaitStops();
      bench.clock().advance(Duration.ofMillis(10));
      return status;
    }

    /** A pause, an emergency stop or a low battery, again and again. */
    void disturb() {
      double length = random.nextDouble() * 3;
      interruptions++;
      switch (random.nextInt(3)) {
        case 0 -> {
          Tree paused = tree;
          var unused = paused.pause();
          after(length, paused::resume);
        }
        case 1 -> {
          robot.setFault(Fault.EMERGENCY_STOP, true);
          after(length, () -> robot.setFault(Fault.EMERGENCY_STOP, false));
        }
        default -> robot.setBattery(Math.min(robot.state().battery(), 0.25));
      }
      // None in the last pick, since an emergency stop rightly keeps the cleanup from stowing.
      after(
          length + random.nextDouble() * 25,
          () -> {
            if (steps.size() < 4 * (PICKS - 1)) {
              disturb();
            }
          });
    }

    @Override
    public void close() {
      bench.close();
    }
  }

  private static List<String> allSteps() {
    return IntStream.range(0, PICKS)
        .boxed()
        .flatMap(i -> Stream.of("reach", "grasp " + i + " at x 3", "fold", "release at x 2"))
        .toList();
  }

  private static LongStream seeds() {
    return LongStream.range(0, Long.getLong("belay.order.seeds", 12));
  }

  /** After a kill the guardian cancels the goals, no cleanup runs, and the file stays as it was. */
  @ParameterizedTest
  @MethodSource("seeds")
  void everyPickIsDoneOnceThroughPausesAndKills(long seed) throws IOException {
    Path file = folder.resolve("order.json");
    try (var shift = new Shift(seed)) {
      shift.after(shift.random.nextDouble() * 10, shift::disturb);
      Checkpoint checkpoint = Checkpoint.saveTo(file);
      for (int kills = 0; kills < 4; kills++) {
        Path copy = folder.resolve("at the kill " + kills);
        shift.after(
            0.5 + shift.random.nextDouble() * 30,
            () -> {
              assertThatCode(() -> Files.copy(file, copy)).doesNotThrowAnyException();
              shift.tree.haltCleanups();
              shift.tree.halt();
            });
        assertThat(shift.run(checkpoint)).isEqualTo(Status.IDLE);
        Files.copy(copy, file, StandardCopyOption.REPLACE_EXISTING);
        checkpoint = Checkpoint.resumeFrom(file);
      }
      assertThat(shift.stows).isZero();
      assertThat(shift.lamp.messages()).doesNotContain(new Bool(false));

      assertThat(shift.run(checkpoint)).isEqualTo(Status.SUCCESS);

      assertThat(shift.steps).isEqualTo(allSteps());
      assertThat(shift.faults).isEmpty();
      assertThat(shift.stows).isOne();
      assertThat(shift.lamp.messages()).containsOnlyOnce(new Bool(false)).endsWith(new Bool(false));
      assertThat(shift.interruptions).isGreaterThan(5);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aCancelRunsTheCleanupOnceAndStowsUnlessTheEmergencyStopIsPressed(long seed) {
    Path file = folder.resolve("order.json");
    try (var shift = new Shift(seed)) {
      boolean pressed = seed % 3 == 0;
      double cancelAt = 1 + shift.random.nextDouble() * 60;
      shift.after(cancelAt - 0.5, () -> shift.robot.setFault(Fault.EMERGENCY_STOP, pressed));
      shift.after(shift.random.nextDouble() * 60, () -> shift.robot.setBattery(0.25));
      shift.after(cancelAt, () -> shift.tree.halt());

      assertThat(shift.run(Checkpoint.saveTo(file))).isEqualTo(Status.IDLE);

      assertThat(shift.steps).isEqualTo(allSteps().subList(0, shift.steps.size()));
      assertThat(shift.stows).isEqualTo(pressed ? 0 : 1);
      assertThat(shift.lamp.messages()).containsOnlyOnce(new Bool(false)).endsWith(new Bool(false));
      assertThat(shift.robot.liveGoals()).isEmpty();
    }
  }
}
