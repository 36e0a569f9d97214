package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Belay has no ROS 2 in its environment, and so takes its bundled layouts. */
class DistroOnNav2 extends OnNav2 {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<ComputePathToPose goal='1;0;0' path='{path}'/>",
        "<FollowPath path='0;0;0; 0.5;0;0; 1;0;0'/>",
        "<Spin spin_dist='1'/>",
        "<FollowWaypoints goals='1;0;0'/>"
      })
  void theWrongDistributionSendsNothing(String leaf) {
    String wrong = SourcedRos.isHumble() ? "jazzy" : "humble";

    Belay belay = robot.belayWithoutRos("run", robot.tree(leaf), "--distro", wrong);

    belay.process().awaitExit();
    base.assertUntouched();
    assertThat(belay.expectExit(1))
        .contains("TYPE_MISMATCH")
        .containsIgnoringCase(SourcedRos.distro());
  }

  @Test
  void withNoneNamedThePeersHashesChoose() {
    Belay belay = robot.belayWithoutRos("run", robot.tree(Trees.drive("FollowPath", "1;0;0")));

    if (SourcedRos.isHumble()) {
      // Its nodes advertise no hashes.
      assertThat(belay.expectExit(2)).contains("--distro");
      base.assertUntouched();
    } else {
      belay.expectExit(0);
      base.assertAtRestSince(belay.exitTime(), "Belay exited");
      assertThat(base.pose().distanceTo(1, 0)).isLessThan(0.4);
    }
  }
}
