package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SeenGoal;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The trees that Kilted and Lyrical added do what they are for. */
class NewerShippedTreesTest extends ShippedTrees {
  @ParameterizedTest
  @EnumSource(
      value = Distro.class,
      names = {"KILTED", "LYRICAL"})
  void drivesToTheGraphAlongItsLanesAndOnToTheGoal(Distro distro) {
    Tree tree = load(distro, ON_GRAPH, "1;3.5;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(1, 3.5, 0);
    assertThat(List.of(rig.closestTo(2.5, 0), rig.closestTo(2.5, 2.5), rig.closestTo(0, 2.5)))
        .allMatch(miss -> miss < 0.25);
    assertThat(rig.robot.goals())
        .extracting(SeenGoal::action)
        .containsExactly(ROUTE, PLAN, PLAN, "smooth_path", FOLLOW);
  }

  @ParameterizedTest
  @EnumSource(
      value = Distro.class,
      names = {"KILTED", "LYRICAL"})
  void plansFreelyToTheNextTwoNodesOfItsRoute(Distro distro) {
    Tree tree = load(distro, ALONG_GRAPH, "-3.5;-3;0");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.assertAt(-3.5, -3, 0);
    assertThat(rig.robot.goals(ROUTE)).hasSize(1);
    assertThat(
            rig.robot.goals("compute_path_through_poses").stream()
                .map(
                    goal ->
                        stops(goal).stream()
                            .map(stop -> stop.pose().position())
                            .map(at -> at.x() + ";" + at.y())
                            .toList())
                .distinct())
        .containsExactly(
            List.of("2.5;-2.5", "0.0;-2.5"),
            List.of("-2.5;-2.5", "-3.5;-3.0"),
            List.of("-3.5;-3.0"));
  }

  @ParameterizedTest
  @MethodSource("routing")
  void clearsTheCostmapOnceAndStaysPutIfThereIsNoRoute(Distro distro, String name) {
    Tree tree = load(distro, name, "1;3.5;0");
    rig.robot.setFault(Fault.FAILING_PLANNER, true);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(rig.requests.stream().filter(request -> !request.equals(VALIDATE)))
        .containsExactly(ROUTE, CLEAR_GLOBAL, ROUTE);
    assertThat(tree.blackboard().get("compute_route_error_code")).contains(405);
  }

  @ParameterizedTest
  @CsvSource({"0.1, SUCCESS", "0.3, FAILURE", "-0.3, FAILURE"})
  void stopsWhenTheRobotIsPushedOutOfItsBounds(double aside, Status status) {
    Tree tree = load(Distro.LYRICAL, IN_BOUNDS, "3;0;0");
    rig.at(2, () -> rig.robot.shove(0, aside));

    assertThat(rig.bench.run(tree)).isEqualTo(status);

    rig.bench.ros().awaitStops();
    assertThat(rig.states(FOLLOW))
        .containsExactly(status == Status.SUCCESS ? GoalState.SUCCEEDED : GoalState.CANCELED);
    assertThat(rig.pose().x()).isCloseTo(status == Status.SUCCESS ? 3 : 0.8, within(0.15));
  }
}
