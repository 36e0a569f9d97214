package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code GripperCommand} on each of the real gripper controllers that is sourced. */
class GrippersOnArm extends OnArm {
  /** By their kind, which begins the name of the controller and of its finger. */
  private static final Map<String, String> PACKAGES =
      Map.of(
          "position", "gripper_controllers",
          "effort", "gripper_controllers",
          "parallel", "parallel_gripper_controller");

  @Override
  List<String> controllers() {
    return PACKAGES.keySet().stream()
        .filter(kind -> SourcedRos.has(PACKAGES.get(kind)))
        .sorted()
        .map(kind -> kind + "_gripper")
        .toList();
  }

  @Override
  List<String> actions() {
    return controllers().stream().map(controller -> controller + "/gripper_cmd").toList();
  }

  private static String action(String kind) {
    SourcedRos.skipWithout(PACKAGES.get(kind));
    return kind + "_gripper/gripper_cmd";
  }

  private static String grip(String kind, double position, String ports) {
    return "<GripperCommand name='drive' action_name='%s' position='%s' %s/>"
        .formatted(action(kind), position, ports);
  }

  private static String check(String code) {
    return "<ScriptCondition code='" + code + "'/>";
  }

  /** An end of the finger's way that it needs at least 7 s to reach. */
  private double farEnd(String kind) {
    return joints.position(kind + "_finger") > 0.05 ? -0.1 : 0.2;
  }

  private Belay startGripping(String kind, String ports) {
    double from = joints.position(kind + "_finger");
    Belay belay = robot.run(Trees.race(grip(kind, farEnd(kind), ports), Trees.cue("halt")));
    belay.awaitWhileRunning(
        "the finger moves", () -> Math.abs(joints.position(kind + "_finger") - from) > 0.01);
    return belay;
  }

  @ParameterizedTest
  @ValueSource(strings = {"position", "parallel"})
  void aGripperThatTakesAPositionNeedsNoMaxEffort(String kind) {
    double target = joints.position(kind + "_finger") > 0.02 ? 0.01 : 0.03;
    String outputs = "reached_goal='{reached}' reached_position='{at}'";
    String near =
        "reached &amp;&amp; at > %s &amp;&amp; %s > at".formatted(target - 0.002, target + 0.002);

    String output =
        robot.run(Trees.sequence(grip(kind, target, outputs), check(near))).expectExit(0);

    assertThat(output).doesNotContain("max_effort");
    joints.awaitSample(Instant.now());
    assertThat(joints.position(kind + "_finger")).isCloseTo(target, within(0.002));
  }

  @ParameterizedTest
  @CsvSource({"position, PARALLEL", "position, KILL", "parallel, PARALLEL", "parallel, KILL"})
  void theFingerStandsStillAfter(String kind, Ending ending) {
    double target = farEnd(kind);
    Belay belay = startGripping(kind, "");

    joints.assertStillSince(ending.end(belay, base), "the stop was confirmed");

    assertThat(Math.abs(target - joints.position(kind + "_finger")))
        .as("the way left")
        .isGreaterThan(0.02);
    assertThat(base.goals(action(kind))).extracting(Base.Goal::state).containsExactly("CANCELED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"position", "parallel"})
  void aHaltSendsTheFingerToItsHaltPosition(String kind) {
    double from = joints.position(kind + "_finger");
    Belay belay = startGripping(kind, "halt_position='%s'".formatted(from));

    Ending.PARALLEL.end(belay, base);

    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(joints.position(kind + "_finger")).isCloseTo(from, within(0.002));
    assertThat(base.goals(action(kind)))
        .extracting(Base.Goal::state)
        .containsExactly("CANCELED", "SUCCEEDED");
  }

  @Test
  void anEffortGripperGripsWithMaxEffort() {
    String grip = grip("effort", 0, "max_effort='15' stalled='{holding}'");

    robot.run(Trees.sequence(grip, check("holding"))).expectExit(0);

    assertThat(joints.effort("effort_finger")).isEqualTo(-15);
  }

  @Test
  void anEffortGripperOpensWithMaxEffortAfterAHalt() {
    String grip = grip("effort", 0, "max_effort='20' halt_position='0.08' stop_timeout='10000'");
    Belay belay = robot.run(Trees.race(grip, Trees.cue("halt")));
    belay.awaitWhileRunning("it grips", () -> joints.effort("effort_finger") == -20);

    Ending.PARALLEL.end(belay, base);

    joints.awaitSample(Instant.now());
    assertThat(joints.effort("effort_finger")).isEqualTo(20);
  }

  @Test
  void anEffortGripperIsSentNoGoalWithoutMaxEffort() {
    assertThat(robot.run(grip("effort", 0, "")).expectExit(1))
        .contains("INVALID_GOAL", "give max_effort");

    base.assertUntouched();
  }

  /** What the refusal is for. */
  @Test
  void aBareGoalWithoutMaxEffortSucceedsWithNoForce() {
    String goal =
        "<RosAction action_name='%s' type='control_msgs/action/GripperCommand' goal.command.position='0'/>";
    robot.run(grip("effort", 0, "max_effort='5'")).expectExit(0);
    assertThat(joints.effort("effort_finger")).isEqualTo(-5);

    robot.run(goal.formatted(action("effort"))).expectExit(0);

    assertThat(joints.effort("effort_finger")).isCloseTo(0, within(1e-6));
  }
}
