package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.transport.Qos;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ports that Nav2 had before Humble. */
class OlderPortsTest {
  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  @Test
  void navigateToPoseTakesAPositionAndAnOrientation() {
    assertThat(rig.run("<NavigateToPose position='1;0.5;0' orientation='0;0;1;0'/>"))
        .isEqualTo(Status.SUCCESS);

    rig.assertAt(1, 0.5, Math.PI);
    assertThatThrownBy(() -> rig.bench.tree("<NavigateToPose position='1;0;0'/>"))
        .hasMessageContaining("both position and orientation");
  }

  /** The robot stood a second ago, and has full speed now. Half speed gives half the rate. */
  @ParameterizedTest
  @CsvSource({"0.3, 3", "2, 2"})
  void filterDurationIsHowFarBackTheSpeedIsAveraged(double seconds, int starts) {
    Consumer<String> odometry = rig.publisher("/wheels", "nav_msgs/Odometry", Qos.DEFAULT);
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <Script code='n := 0'/>
              <PipelineSequence>
                <SpeedController odom_topic='wheels' min_rate='0.01' filter_duration='%s'>
                  <Script code='n += 1'/>
                </SpeedController>
                <Sleep msec='9000'/>
              </PipelineSequence>
            </Sequence>
            """
                .formatted(seconds));
    rig.at(0.4, () -> odometry.accept("{header: {stamp: '1s'}}"));
    rig.at(
        0.5, () -> odometry.accept("{header: {stamp: '2s'}, twist: {twist: {linear: '0.5;0;0'}}}"));

    rig.tickFor(tree, 2.5);

    assertThat(tree.blackboard().get("n", Integer.class)).contains(starts);
  }
}
