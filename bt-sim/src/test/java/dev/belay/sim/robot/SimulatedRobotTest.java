package dev.belay.sim.robot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.RosTestBench;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The robot as a bare action client sees it. */
class SimulatedRobotTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final SimulatedRobot robot =
      SimulatedRobot.start(bench.context(bench.network().join("robot")));

  private static PoseStamped onMap(double x, double y, double yaw) {
    return new PoseStamped(
        Header.builder().frameId("map").build(), Wire.pose(new PlanarPose(x, y, yaw)));
  }

  private GoalHandle<?, ?> driveTo(double x, double y, double yaw) {
    return bench
        .ros()
        .actionClient(NavigateToPose.TYPE, "navigate_to_pose")
        .asyncSendGoal(new NavigateToPose.Goal(onMap(x, y, yaw), ""));
  }

  private GoalHandle<?, FollowJointTrajectory.Result> moveElbow(List<Double> positions) {
    var point =
        JointTrajectoryPoint.builder().positions(positions).timeFromStart(Wire.duration(2)).build();
    var trajectory =
        JointTrajectory.builder().jointNames(List.of("elbow")).points(List.of(point)).build();
    return bench
        .ros()
        .actionClient(FollowJointTrajectory.TYPE, "follow_joint_trajectory")
        .asyncSendGoal(FollowJointTrajectory.Goal.builder().trajectory(trajectory).build());
  }

  private void pass(int millis) {
    bench.clock().advance(Duration.ofMillis(millis));
  }

  private void await(GoalHandle<?, ?> goal) {
    assertThat(bench.clock().advanceUntil(goal.result()::isDone, Duration.ofMinutes(2))).isTrue();
  }

  private List<GoalState> states() {
    return robot.goals().stream().map(SeenGoal::state).toList();
  }

  @Test
  void startsAtTheOriginWithTwoMetresFree() {
    assertThat(robot.state().pose()).isEqualTo(new PlanarPose(0, 0, 0));
    for (double bearing = 0; bearing < 2 * Math.PI; bearing += 0.1) {
      assertThat(robot.map().isFree(new PlanarPose(0, 0, bearing).ahead(2.9))).isTrue();
    }
  }

  @Test
  void reachesEveryFreePoseOfARandomTour() {
    var random = new Random(1);
    robot.addObstacle(new Box(-3, -3, 1, -2));
    robot.addObstacle(new Box(-1, 1, 0, 5.9));
    for (int leg = 0; leg < 60; leg++) {
      var goal =
          new PlanarPose(
              random.nextDouble(-5.7, 5.7), random.nextDouble(-5.7, 5.7), random.nextDouble(-3, 3));

      await(driveTo(goal.x(), goal.y(), goal.yaw()));

      if (robot.map().isFree(goal)) {
        assertThat(robot.goals().get(leg).reason()).as("leg %d to %s", leg, goal).isEmpty();
        assertThat(robot.state().pose().distanceTo(goal)).isLessThan(0.05);
        assertThat(robot.state().pose().turnTo(goal.yaw())).isCloseTo(0, within(0.05));
      } else {
        assertThat(robot.goals().get(leg).reason()).isEqualTo("the goal is in an obstacle");
      }
    }
  }

  @Test
  void refusesToPlanThroughEndlessPoses() {
    var pose = onMap(1, 0, 0);

    await(
        bench
            .ros()
            .actionClient(NavigateThroughPoses.TYPE, "navigate_through_poses")
            .asyncSendGoal(new NavigateThroughPoses.Goal(Collections.nCopies(1_001, pose), "")));

    assertThat(robot.goals().get(0).reason()).contains("at most 1000 poses");
  }

  @Test
  void findsNoPathThroughAWall() {
    robot.addObstacle(new Box(1, -6, 1.2, 6));

    await(driveTo(2, 0, 0));

    assertThat(robot.goals().get(0).reason()).isEqualTo("no path leads to the goal");
  }

  @Test
  void theNavigatorEndsACancelledGoalBeforeTheBaseHasBraked() {
    GoalHandle<?, ?> goal = driveTo(3, 0, 0);
    pass(2_000);
    double before = robot.state().pose().x();

    var unused = goal.asyncCancel("test");
    pass(100);
    assertThat(states()).containsExactly(GoalState.CANCELED);
    assertThat(robot.innerGoals()).extracting(SeenGoal::state).containsExactly(GoalState.CANCELING);
    assertThat(robot.state().speed()).isBetween(0.1, 0.39);
    assertThat(goal.haltOutcome()).isEmpty();

    assertThat(bench.ros().awaitStops()).isEmpty();
    assertThat(robot.innerGoals()).extracting(SeenGoal::state).containsExactly(GoalState.CANCELED);
    assertThat(robot.state().isStill()).isTrue();
    assertThat(robot.state().pose().x() - before).isBetween(0.03, 0.08);
  }

  @Test
  void aNewGoalAbortsTheOldOneWithoutAStop() {
    driveTo(3, 0, 0);
    pass(2_000);

    GoalHandle<?, ?> second = driveTo(2, 0, 0);
    pass(100);

    assertThat(states()).containsExactly(GoalState.ABORTED, GoalState.EXECUTING);
    assertThat(robot.state().speed()).isEqualTo(0.4);
    await(second);
  }

  @Test
  void aGoalThatArrivesWhileTheBaseBrakesIsAbortedAsInNav2() {
    GoalHandle<?, ?> first = driveTo(3, 0, 0);
    pass(2_000);
    var unused = first.asyncCancel("test");
    pass(50);

    await(driveTo(0, 1, 0));

    assertThat(states()).containsExactly(GoalState.CANCELED, GoalState.ABORTED);
  }

  @Test
  void aNewTrajectoryReplacesTheOldAndABadOneIsRejected() {
    var first = moveElbow(List.of(2.0));
    pass(1_000);
    var bad = moveElbow(List.of(1.0, 2.0));
    await(moveElbow(List.of(-1.0)));

    assertThat(bad.wasAccepted()).isFalse();
    assertThat(first.result().join())
        .isInstanceOfSatisfying(
            GoalResult.Failed.class,
            failed ->
                assertThat(failed.result().get())
                    .isEqualTo(new FollowJointTrajectory.Result(-1, "preempted")));
    assertThat(robot.state().joints()).containsEntry("elbow", -1.0);
  }

  @Test
  void tellsItsListenersInOrderAndEndsItsGoalsWhenClosed() {
    List<String> heard = new ArrayList<>();
    robot.addListener(
        new RobotListener() {
          @Override
          public void onGoal(SeenGoal goal) {
            heard.add(goal.action());
          }

          @Override
          public void onCancel(SeenGoal goal) {
            heard.add("cancel");
          }

          @Override
          public void onEnd(SeenGoal goal) {
            heard.add(goal.state().name());
          }
        });
    GoalHandle<?, ?> arm = moveElbow(List.of(2.0));
    pass(100);
    var unused = arm.asyncCancel("test");
    pass(100);
    driveTo(3, 0, 0);
    pass(100);

    robot.close();
    pass(100);

    assertThat(heard)
        .containsExactly(
            "follow_joint_trajectory", "cancel", "CANCELED", "navigate_to_pose", "ABORTED");
  }

  @Test
  void theBatteryDrainsUnderItsFaultAndChargesOnTheDock() {
    robot.setFault(Fault.DRAINING_BATTERY, true);
    pass(30_000);
    assertThat(robot.state().battery()).isCloseTo(0.4, within(0.01));

    await(driveTo(-0.5, 0, Math.PI));
    pass(10_000);

    assertThat(robot.state().docked()).isTrue();
    assertThat(robot.state().battery()).isEqualTo(1);
  }
}
