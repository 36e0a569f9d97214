package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** A group of tests on ros2_control's own controllers, which drive mock hardware. */
abstract class OnArm extends OnNav2 {
  static final String TRAJECTORY = "arm_controller/follow_joint_trajectory";
  static final String JOINTS = "waist;shoulder;elbow;roll;pitch;twist";

  Joints joints;

  @Override
  List<String> packages() {
    return List.of("controller_manager", "joint_state_broadcaster", "joint_trajectory_controller");
  }

  @Override
  List<String> actions() {
    return List.of(TRAJECTORY);
  }

  /** By their names in {@code controllers.yaml}. */
  List<String> controllers() {
    return List.of("arm_controller");
  }

  @Override
  void prepare() {
    startControllers();
    awaitServers();
  }

  final void startControllers() {
    joints = new Joints(base);
    base.command("describe robot_description " + BaseProgram.SOURCES.resolve("arm.urdf"));
    start("controller_manager", "ros2_control_node", "controllers.yaml")
        .await("Resource Manager has been successfully initialized");
    // ros2_control's spawner does the same, but needs Python.
    Stream<String> all =
        Stream.concat(Stream.of("joint_state_broadcaster"), controllers().stream());
    robot.run(Trees.sequence(all.map(OnArm::spawn).toArray(String[]::new))).expectExit(0);
    joints.awaitSample(Instant.now());
  }

  final void awaitServers() {
    Await.until("the base hears every server", () -> base.hears(actions()));
  }

  final ChildProcess start(String rosPackage, String program, String parameters) {
    return robot
        .host()
        .start(
            program,
            SourcedRos.require("lib/" + rosPackage + "/" + program),
            "--ros-args",
            "--params-file",
            BaseProgram.SOURCES.resolve(parameters));
  }

  private static String spawn(String controller) {
    String name = "request.name='" + controller + "'";
    return manage("Load", name)
        + manage("Configure", name)
        + manage(
            "Switch",
            "request.activate_controllers='"
                + controller
                + "' request.strictness='STRICT' request.timeout='30s'");
  }

  private static String manage(String verb, String request) {
    return """
        <RosService service_name='controller_manager/%s_controller' server_timeout='60000'
                    type='controller_manager_msgs/srv/%sController' success_field='ok' %s/>
        """
        .formatted(verb.toLowerCase(Locale.ROOT), verb, request);
  }

  /** Where the waist is at least 2.5 rad from. Each test starts where the last left the arm. */
  final double farSide() {
    return joints.position("waist") > 0 ? -2.5 : 2.5;
  }

  /** An angle of the waist that is so far from its present one. */
  final double turnedBy(double angle) {
    return joints.position("waist") + Math.copySign(angle, farSide());
  }

  /** The positions of all the joints, with the waist at this angle. */
  static String posture(double waist) {
    return waist + ";0.4;0.8;0;0.6;0";
  }

  /** Runs a tree until the waist has turned a little. */
  final Belay startMoving(String root) {
    double from = joints.position("waist");
    Belay belay = robot.run(root);
    belay.awaitWhileRunning("the arm moves", () -> Math.abs(joints.position("waist") - from) > 0.1);
    return belay;
  }

  /** Ends a move in one of the ways of {@link Ending}, and checks that the arm stops short. */
  final void assertStops(Ending ending, DoubleFunction<String> move) {
    double target = farSide();
    Belay belay = startMoving(Trees.race(move.apply(target), Trees.cue("halt")));
    Instant asked = Instant.now();

    Instant stopped = ending.end(belay, base);

    joints.assertStillSince(stopped, "the stop was confirmed");
    assertThat(Math.abs(target - joints.position("waist"))).as("the way left").isGreaterThan(0.5);
    assertThat(base.goals(TRAJECTORY)).extracting(Base.Goal::state).containsExactly("CANCELED");
    report(
        "the joints were still %d ms after %s"
            .formatted(Duration.between(asked, joints.lastMoved()).toMillis(), ending));
  }
}
