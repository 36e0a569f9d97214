package dev.belay.mission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.StopProgress;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BelayMetersTest extends FleetOnDds {
  private static final String FIBONACCI = "example_interfaces/action/Fibonacci";

  private final MeterRegistry registry = new SimpleMeterRegistry();

  private double gauge(String name, String robot) {
    return registry.get(name).tag("robot", robot).gauge().value();
  }

  /** Observers are told a moment after the mission. */
  private Timer once(String name, String robot, String outcome) throws InterruptedException {
    var search = registry.find(name).tags("robot", robot, "outcome", outcome);
    until(() -> search.timer() != null && search.timer().count() > 0);
    assertThat(search.timer().count()).isOne();
    return search.timer();
  }

  @Test
  void missionsAndGoalsAreCountedForTheirRobot() throws Exception {
    Fleet fleet = open(builder());
    BelayNode a = fleet.add("/a");
    new BelayMeters(fleet).bindTo(registry);
    BelayNode b = fleet.add("/b");
    start(a, COUNT);
    var goal = goalOf(a);

    assertThat(gauge("belay.missions.active", "/a")).isOne();
    assertThat(gauge("belay.goals.active", "/a")).isOne();
    assertThat(gauge("belay.missions.active", "/b")).isZero();

    goal.succeed(NOTHING);
    start(b, COUNT);
    goalOf(b).abort(NOTHING);

    once("belay.missions", "/a", "SUCCESS");
    once("belay.goals", "/a", "SUCCEEDED");
    once("belay.missions", "/b", "FAILURE");
    assertThat(once("belay.goals", "/b", "ABORTED").getId().getTag("type")).isEqualTo(FIBONACCI);
    assertThat(gauge("belay.missions.active", "/a")).isZero();
    assertThat(gauge("belay.goals.active", "/a")).isZero();
    assertThat(registry.find("belay.halts").timers()).isEmpty();
  }

  @Test
  void aHaltIsTimedUntilItsProof() throws Exception {
    BelayNode a = open(builder()).add("/a");
    new BelayMeters(a).bindTo(registry);
    Mission mission = start(a, COUNT);
    obedientGoalOf(a);
    GoalHandle<?, ?> sent = a.ros().liveGoals().get(0);

    mission.halt();

    once("belay.missions", "/a", "HALTED");
    Timer halts = once("belay.halts", "/a", "CANCELED");
    StopProgress stop = sent.stopProgress().orElseThrow();
    until(() -> halts.totalTime(TimeUnit.NANOSECONDS) > 0);
    assertThat(halts.totalTime(TimeUnit.NANOSECONDS))
        .isEqualTo((double) (stop.outcome().orElseThrow().nanos() - stop.beganNanos()));
    assertThat(registry.get("belay.doubts").counter().count()).isZero();
  }

  @Test
  void aDoubtIsCountedOnceAndShownUntilItsProof() throws Exception {
    Fleet fleet = open(builder());
    new BelayMeters(fleet).bindTo(registry);
    BelayNode a = fleet.add("/a");
    fleet.add("/b");

    var goal = leaveInDoubt(a);

    once("belay.missions", "/a", "IN_DOUBT");
    once("belay.halts", "/a", "UNCONFIRMED");
    assertThat(gauge("belay.doubts.active", "/a")).isOne();
    assertThat(gauge("belay.doubts.active", "/b")).isZero();

    goal.canceled(NOTHING);
    until(() -> gauge("belay.doubts.active", "/a") == 0);
    assertCanWork(a);
    once("belay.goals", "/a", "SUCCEEDED");
    assertThat(registry.get("belay.doubts").tag("robot", "/a").counter().count()).isOne();
    assertThat(registry.get("belay.halts").timers()).hasSize(1);
  }

  @Test
  void aRobotTakesItsMetersWithIt() throws Exception {
    Fleet fleet = open(builder());
    new BelayMeters(fleet).bindTo(registry);
    BelayNode a = fleet.add("/a");
    fleet.add("/b");
    assertCanWork(a);
    start(a, COUNT);
    obedientGoalOf(a);

    a.close();

    assertThat(registry.getMeters())
        .extracting(meter -> meter.getId().getTag("robot"))
        .containsOnly("/b");
    BelayNode again = fleet.add("/a");
    start(again, "<Sleep msec='600000'/>");
    assertThat(gauge("belay.missions.active", "/a")).isOne();
  }
}
