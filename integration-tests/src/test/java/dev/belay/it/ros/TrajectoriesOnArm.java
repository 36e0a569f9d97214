package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code FollowJointTrajectory} on the real trajectory controller. */
class TrajectoriesOnArm extends OnArm {
  private static String move(double waist, double seconds, String ports) {
    return "<FollowJointTrajectory name='drive' action_name='%s' joints='%s' positions='%s' duration='%s' %s/>"
        .formatted(TRAJECTORY, JOINTS, posture(waist), seconds, ports);
  }

  @Test
  void aMoveArrives() {
    double target = turnedBy(0.5);
    Belay belay = robot.run(move(target, 1.5, ""));

    belay.expectExit(0);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(joints.position("waist")).isCloseTo(target, within(0.001));
  }

  @ParameterizedTest
  @EnumSource
  void theJointsStandStillAfter(Ending ending) {
    assertStops(ending, target -> move(target, 15, ""));
  }

  /** The waist turns at 1 rad/s at most, so it falls behind a move of 2 rad in half a second. */
  @ParameterizedTest
  @CsvSource({
    "path_tolerance='0.3', PATH_TOLERANCE_VIOLATED",
    "path_tolerance='0.3;0;0;0;0;0', PATH_TOLERANCE_VIOLATED",
    "goal_tolerance='0.01' goal_time_tolerance='0.2', GOAL_TOLERANCE_VIOLATED"
  })
  void aToleranceAbortsAMoveThatTheArmCannotFollow(String ports, String code) {
    double target = turnedBy(2);
    Belay belay = robot.run(move(target, 0.5, ports));

    assertThat(belay.expectExit(1)).contains("ABORTED", code);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(Math.abs(target - joints.position("waist"))).as("the way left").isGreaterThan(0.5);
  }

  @Test
  void withTimeToBeLateAMoveEndsOnceItIsWithinItsTolerance() {
    double target = turnedBy(2);
    String ports =
        "path_tolerance='0;0.3;0.3;0.3;0.3;0.3' goal_tolerance='0.01' goal_time_tolerance='10'";
    Belay belay = robot.run(move(target, 0.5, ports));

    belay.expectExit(0);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(joints.position("waist")).isCloseTo(target, within(0.01));
  }
}
