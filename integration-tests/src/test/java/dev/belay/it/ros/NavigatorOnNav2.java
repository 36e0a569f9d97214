package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code belay navigator} in bt_navigator's place, under the real lifecycle manager. */
class NavigatorOnNav2 extends OnNav2 {
  /** Nav2's own timeout of a bond, and a controller that soon notices stuck wheels. */
  private static final String[] PARAMETERS = {
    "bond_timeout:=4.0",
    "progress_checker.movement_time_allowance:=3.0",
    "progress_checker.required_movement_radius:=0.1",
    "default_server_timeout:=1000"
  };

  private Passenger passenger;

  @Override
  void prepare() {
    robot.startNav2(Nav2.Navigator.BELAY, PARAMETERS);
    passenger = new Passenger(base);
  }

  @Test
  @Timeout(value = 12, unit = TimeUnit.MINUTES)
  void aClientGetsTheSameResultsAsFromNav2sOwn() throws IOException {
    Map<String, Passenger.Result> belays = tryEverything(robot, passenger);
    Map<String, Passenger.Result> nav2s;
    try (var other =
        new Robot(
            rmw, Files.createDirectory(robot.host().folder().resolve("nav2")), Nav2.actions())) {
      other.startNav2(Nav2.Navigator.NAV2, PARAMETERS);
      nav2s = tryEverything(other, new Passenger(other.base()));
    }
    report("Belay's results: " + belays);
    report("bt_navigator's: " + nav2s);

    assertThat(belays)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*recoveries")
        .isEqualTo(nav2s);
    assertThat(belays.get("arrival").state()).isEqualTo("SUCCEEDED");
    assertThat(belays.get("walled in").recoveries())
        .isPositive()
        .isEqualTo(nav2s.get("walled in").recoveries());
  }

  private static Map<String, Passenger.Result> tryEverything(Robot robot, Passenger passenger) {
    Base base = robot.base();
    Map<String, Passenger.Result> results = new LinkedHashMap<>();
    results.put("arrival", passenger.resultOf(passenger.go(1, 0)));
    assertThat(base.pose().distanceTo(1, 0)).isLessThan(0.3);

    int first = passenger.go(10, 0);
    Await.until("the base drives", () -> base.pose().x() > 1.2);
    int second = passenger.go(3, 0);
    results.put("preempted", passenger.resultOf(first));
    results.put("preempting", passenger.resultOf(second));
    assertThat(base.pose().distanceTo(3, 0)).isLessThan(0.3);

    int cancelled = passenger.go(10, 0);
    Await.until("the base drives", () -> base.pose().x() > 3.2);
    passenger.cancel();
    results.put("cancelled", passenger.resultOf(cancelled));

    int tour = passenger.tour(4.5, 1, 6, 0);
    Await.until("the base passes the first pose", () -> base.pose().distanceTo(4.5, 1) < 0.8);
    results.put("through poses", passenger.resultOf(tour));
    assertThat(base.pose().distanceTo(6, 0)).isLessThan(0.3);

    int arrivals = base.count("navigate_to_pose", "SUCCEEDED");
    passenger.point(7, 0);
    Await.until(
        "the pose is reached", () -> base.count("navigate_to_pose", "SUCCEEDED") > arrivals);
    assertThat(base.pose().distanceTo(7, 0)).isLessThan(0.3);

    results.put("off the map", passenger.resultOf(passenger.go(50, 0)));
    results.put("walled in", passenger.resultOf(passenger.go(-2.6, 2.6)));
    base.command("jam");
    results.put("stuck", passenger.resultOf(passenger.go(10, 0)));
    return results;
  }

  private int drive() {
    int goal = passenger.go(10, 0);
    Await.until("the base drives", () -> base.pose().x() > 0.2);
    return goal;
  }

  @Test
  void aCancelledGoalEndsOnlyWhenTheBaseStands() {
    int goal = drive();
    passenger.cancel();

    assertThat(passenger.resultOf(goal).state()).isEqualTo("CANCELED");
    base.assertAtRestSince(Instant.now(), "the client had its result");
  }

  @Test
  void aPauseOfTheStackAbortsTheGoalAndAResumeFormsANewBond() {
    int goal = drive();
    robot.nav2().pause();

    assertThat(passenger.resultOf(goal).state()).isEqualTo("ABORTED");
    assertThat(base.count("follow_path", "CANCELED")).isOne();
    assertThat(passenger.resultOf(passenger.go(1, 0)).state()).isEqualTo("REJECTED");

    robot.nav2().resume();
    assertThat(passenger.resultOf(passenger.go(1, 0)).state()).isEqualTo("SUCCEEDED");
    assertThat(robot.nav2().manager().output()).doesNotContain("IS DOWN");
  }

  @Test
  void afterAKillTheBaseStopsAndTheManagerResetsTheStack() {
    drive();
    Nav2 nav2 = robot.nav2();
    nav2.navigator().signal("KILL");
    Await.until(
        "the guardian has stopped the base",
        () -> base.count("follow_path", "CANCELED") == 1 && !base.isMoving());

    // As a launch file with respawn does. Without it, the manager gives up at the missing node.
    nav2.startBelayAsNavigator();
    nav2.manager().await("SERVER bt_navigator IS DOWN");
    nav2.manager().await("Managed nodes have been reset");
    nav2.controller().await("Cleaning up");
    nav2.manager().await("Managed nodes are active");
    assertThat(passenger.resultOf(passenger.go(1, 0)).state()).isEqualTo("SUCCEEDED");
  }
}
