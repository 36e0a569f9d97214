package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code FollowWaypoints} on the real waypoint follower, with a waypoint outside the map. */
class WaypointsOnNav2 extends OnNav2 {
  /** It succeeds if the node ends as expected, and has listed only the second waypoint. */
  private Belay follow(boolean stopOnFailure, boolean allowMissed, String parent) {
    return robot.run(
        """
        <Sequence>
          <RosService service_name='waypoint_follower/set_parameters' type='rcl_interfaces/srv/SetParameters'
                      request.parameters.0='json:{name: stop_on_failure, value: {type: 1, bool_value: %1$s}}'/>
          <%3$s>
            <FollowWaypoints goals='0.5;0;0; 100;100;0; 1.5;0;0' allow_missed='%2$s' missed_waypoints='{missed}'/>
          </%3$s>
          <ScriptCondition code='size(missed) == 1 &amp;&amp; missed[0] == 1'/>
        </Sequence>"""
            .formatted(stopOnFailure, allowMissed, parent));
  }

  private void assertEndsAt(Belay belay, double x) {
    belay.expectExit(0);
    base.assertAtRestSince(belay.exitTime(), "Belay exited");
    assertThat(base.count("navigate_to_pose", "ABORTED")).isOne();
    assertThat(base.pose().distanceTo(x, 0)).isLessThan(0.4);
  }

  /** As it does by default. */
  @Test
  void aFollowerThatStopsAtAMissedWaypointFailsTheNode() {
    assertEndsAt(follow(true, true, "Inverter"), 0.5);
    assertThat(base.count("follow_waypoints", "ABORTED")).isOne();
  }

  @ParameterizedTest
  @CsvSource({"false, Inverter", "true, Sequence"})
  void oneThatGoesOnFailsItUnlessMissesAreAllowed(boolean allowed, String expectation) {
    assertEndsAt(follow(false, allowed, expectation), 1.5);
    assertThat(base.count("follow_waypoints", "SUCCEEDED")).isOne();
  }
}
