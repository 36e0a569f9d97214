package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.supervision.Custody;
import dev.belay.sim.kit.InMemoryTransport;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.robot.Box;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SeenGoal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Goals that Nav2's servers start for a goal of Belay's, on the simulated robot. */
class InnerGoalsTest {
  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private final ManualClock clock = rig.bench.clock();

  /** The base's speed each time that a stop was confirmed. */
  private final List<Double> speedsAtProof = new ArrayList<>();

  InnerGoalsTest() {
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
    rig.bench
        .ros()
        .addGoalObserver(
            (goal, event) -> {
              if (event instanceof GoalEvent.Outcome outcome && !outcome.outcome().isInDoubt()) {
                speedsAtProof.add(rig.robot.state().speed());
              }
            });
  }

  private List<GoalState> innerStates() {
    return rig.robot.innerGoals().stream().map(SeenGoal::state).toList();
  }

  private RosContext stranger() {
    return rig.bench.context(rig.bench.network().join("stranger"));
  }

  private Tree strangersTree(String xml) {
    return rig.bench.tree(xml, rig.bench.options().service(RosContext.class, stranger()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<NavigateToPose goal='3;0;0'/>",
        "<NavigateThroughPoses goals='2;0;0;3;0;0'/>",
        "<FollowWaypoints goals='3;0;0'/>",
        "<Sequence><DriveOnHeading dist_to_travel='0.6' speed='0.4'/><DockRobot dock_id='a'/></Sequence>",
        "<RosAction action_name='navigate_to_pose' type='nav2_msgs/action/NavigateToPose' goal.pose='3;0;0'/>"
      })
  void aStopIsConfirmedOnlyWhenTheBaseStands(String node) {
    assertThat(rig.run("<Timeout msec='4500'>" + node + "</Timeout>")).isEqualTo(Status.FAILURE);

    assertThat(rig.bench.ros().awaitStops()).isEmpty();
    clock.advance(Duration.ZERO);
    assertThat(speedsAtProof).containsExactly(0.0);
    assertThat(innerStates()).isNotEmpty().containsOnly(GoalState.CANCELED);
  }

  @Test
  void aReplanThatTheNavigatorMissesIsCancelled() {
    rig.at(2, () -> rig.robot.setFault(Fault.SLOW_CONTROLLER, true));
    rig.at(2.1, () -> rig.robot.addObstacle(new Box(-5, -5, -4, -4)));

    rig.run("<Timeout msec='2300'><NavigateToPose goal='3;0;0'/></Timeout>");
    clock.advance(ofSeconds(2));

    assertThat(innerStates()).containsExactly(GoalState.CANCELED, GoalState.CANCELED);
    assertThat(rig.pose().x()).isLessThan(1);
  }

  @Test
  void aFirstGoalThatIsAcceptedAfterTheEndIsCancelledEvenDuringShutdown() {
    rig.robot.setFault(Fault.SLOW_CONTROLLER, true);
    rig.run("<Timeout msec='200'><NavigateToPose goal='3;0;0'/></Timeout>");

    assertThat(rig.bench.ros().shutDown()).isEmpty();

    assertThat(innerStates()).containsExactly(GoalState.CANCELED);
    assertThat(rig.pose().x()).isLessThan(0.01);
  }

  @Test
  void theGuardianCancelsWhatTheNavigatorMisses() {
    rig.robot.setFault(Fault.SLOW_CONTROLLER, true);
    Interfaces interfaces = rig.bench.ros().interfaces();
    List<Orphan> orphans = new ArrayList<>();
    InMemoryTransport link = rig.bench.network().join("doomed");
    RosContext doomed =
        RosContext.builder(link, interfaces)
            .scheduler(clock)
            .closeAtExit(false)
            .guard(
                new Guard() {
                  @Override
                  public void watch(Orphan goal) {
                    orphans.add(goal);
                  }

                  @Override
                  public void unwatch(GoalId goal) {}
                })
            .build();
    Tree tree =
        rig.bench.tree(
            "<NavigateToPose goal='3;0;0'/>",
            rig.bench.options().service(RosContext.class, doomed));
    rig.tickFor(tree, 0.2);
    link.kill();

    List<String> report = new ArrayList<>();
    var guardian =
        new Custody(
            rig.bench.network().join("guardian"),
            interfaces,
            clock,
            LeftoverStore.NONE,
            report::add);
    orphans.forEach(guardian::hold);
    guardian.cancel(orphans.stream().map(Orphan::id).toList(), "lost its sender");
    guardian.shutDown();
    assertThat(report).singleElement().asString().endsWith("has ended");

    assertThat(innerStates()).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aGoalThatSucceedsIsNotStoppedAndDelaysNoExit() {
    assertThat(rig.run("<NavigateToPose goal='1;0;0'/>")).isEqualTo(Status.SUCCESS);
    double ended = rig.now();

    rig.bench.ros().shutDown();

    assertThat(rig.now()).isEqualTo(ended);
    assertThat(speedsAtProof).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Spin spin_dist='1'/>",
        "<NavigateToPose goal='0;1;0'/>",
        "<NavigateThroughPoses goals='0;1;0'/>",
        "<FollowWaypoints goals='0;1;0'/>"
      })
  void theTreesNextGoalIsNoPartOfTheLast(String next) {
    for (String first :
        List.of("<NavigateToPose goal='3;0;0'/>", "<FollowWaypoints goals='3;0;0'/>")) {
      assertThat(
              rig.run(
                  "<Fallback><Timeout msec='1500'>" + first + "</Timeout>" + next + "</Fallback>"))
          .isEqualTo(Status.SUCCESS);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<NavigateToPose goal='0;1;0'/>", "<NavigateThroughPoses goals='0;1;0'/>"})
  void anotherClientsNavigationIsLeftAlone(String theirs) {
    Tree other = strangersTree(theirs);
    rig.run("<Timeout msec='1500'><NavigateToPose goal='3;0;0'/></Timeout>");
    rig.bench.ros().awaitStops();
    clock.advance(ofMillis(100));

    assertThat(rig.bench.run(other)).isEqualTo(Status.SUCCESS);
  }

  @Test
  void anotherClientThatPreemptsKeepsTheBase() {
    Tree other = strangersTree("<NavigateToPose goal='2;0;0'/>");
    Tree ours = rig.bench.tree("<NavigateToPose goal='3;0;0'/>");
    rig.tickFor(ours, 1);

    assertThat(rig.bench.run(other)).isEqualTo(Status.SUCCESS);

    assertThat(ours.tick()).isEqualTo(Status.FAILURE);
    rig.assertAt(2, 0);
  }

  @Test
  void goalsFromBeforeAndFromAfterAreLeftAlone() {
    Tree before = strangersTree("<DriveOnHeading dist_to_travel='0.1' speed='0.05'/>");
    Tree after = strangersTree("<Spin spin_dist='1'/>");
    rig.tickFor(before, 0.2);

    rig.run("<NavigateToPose goal='50;0;0'/>");

    assertThat(rig.bench.run(before)).isEqualTo(Status.SUCCESS);
    clock.advance(RosContext.DEFAULT_STOP_TIMEOUT);
    assertThat(rig.bench.run(after)).isEqualTo(Status.SUCCESS);
  }
}
