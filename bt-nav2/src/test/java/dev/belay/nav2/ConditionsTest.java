package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The nodes that answer from the robot's topics. */
class ConditionsTest {
  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  @ParameterizedTest
  @CsvSource({
    "0.31, min_battery='0.3', FAILURE",
    "0.3, min_battery='0.3', SUCCESS",
    "0.5, min_battery='23' is_voltage='true', FAILURE",
    "0.4, min_battery='23' is_voltage='true', SUCCESS"
  })
  void theBatteryIsLowAtOrBelowItsMinimum(double charge, String ports, Status expected) {
    rig.robot.setBattery(charge);

    assertThat(rig.run("<IsBatteryLow " + ports + "/>")).isEqualTo(expected);
  }

  @Test
  void aBatteryThatIsSilentStaleOrUnmeasuredIsLow() {
    Consumer<String> battery = rig.publisher("/pack", "sensor_msgs/BatteryState", Qos.SENSOR_DATA);
    Tree tree = rig.bench.tree("<IsBatteryLow battery_topic='pack' min_battery='0.2'/>");
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(rig.now()).isCloseTo(5, within(0.1));

    battery.accept("{\"percentage\": 0.9}");
    rig.bench.clock().advance(Duration.ofSeconds(1));
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);

    rig.bench.clock().advance(Duration.ofSeconds(5));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);

    battery.accept("{\"percentage\": NaN}");
    rig.bench.clock().advance(Duration.ofSeconds(1));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @ParameterizedTest
  @CsvSource({
    "<DistanceTraveled distance='1'/>, 1.05",
    "<GoalReached goal='2;0;0'/>, 1.8",
    "<TimeExpired seconds='2'/>, 0.8"
  })
  void aConditionUnderAReactiveParentHaltsItsSiblingOnlyWhenItHolds(String condition, double x) {
    assertThat(
            rig.run(
                "<ReactiveFallback>"
                    + condition
                    + "<NavigateToPose goal='3;0;0'/></ReactiveFallback>"))
        .isEqualTo(Status.SUCCESS);

    rig.bench.ros().awaitStops();
    assertThat(rig.states("navigate_to_pose")).containsExactly(GoalState.CANCELED);
    rig.assertAt(x, 0);
  }

  @Test
  void findsTheRobotThroughStaticAndMovingTransforms() {
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <NavigateToPose goal="1;2;1.5708"/>
              <TransformAvailable child="base_link" parent="map"/>
              <GetCurrentPose current_pose="{here}"/>
              <ArePosesNear ref_pose="0;base_link;1;0;0;0;0;0;1" target_pose="1;3;0" tolerance="0.1"/>
              <Inverter><ArePosesNear ref_pose="{here}" target_pose="1;3;0"/></Inverter>
              <ComputePathToPose start="-2;2;0" goal="3;2;0" path="{path}"/>
              <TruncatePathLocal input_path="{path}" distance_forward="1" distance_backward="0.5" output_path="{near}"/>
            </Sequence>
            """);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    Point here = tree.blackboard().get("here", PoseStamped.class).orElseThrow().pose().position();
    rig.assertAt(here.x(), here.y());
    List<PoseStamped> near = tree.blackboard().get("near", Path.class).orElseThrow().poses();
    assertThat(near.get(0).pose().position().x()).isCloseTo(0.5, within(0.11));
    assertThat(near.get(near.size() - 1).pose().position().x()).isCloseTo(2, within(0.11));
  }

  @Test
  void transformPoseGivesThePlaceInAnotherFrame() {
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <NavigateToPose goal="1;2;90deg"/>
              <TransformPose input_pose="0;base_link;1;0;0;0;0;0;1" output_pose="{ahead}"/>
              <TransformPose input_pose="0;2;0" target_frame="base_link" output_pose="{left}"/>
            </Sequence>
            """);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    PoseStamped ahead = tree.blackboard().get("ahead", PoseStamped.class).orElseThrow();
    assertThat(ahead.header().frameId()).isEqualTo("map");
    assertThat(ahead.pose().position().y()).isCloseTo(3, within(0.11));
    assertThat(ahead.pose().orientation().z()).isCloseTo(Math.sqrt(0.5), within(0.05));
    PoseStamped left = tree.blackboard().get("left", PoseStamped.class).orElseThrow();
    assertThat(left.header().frameId()).isEqualTo("base_link");
    assertThat(left.pose().position().y()).isCloseTo(1, within(0.11));
  }

  @Test
  void transformPoseWritesNothingWithoutATransformOrAFrame() {
    Tree tree =
        rig.bench.tree(
            "<TransformPose input_pose='1;0;0' target_frame='camera' output_pose='{out}'/>");
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("out")).isEmpty();

    Tree frameless = rig.bench.tree("<TransformPose input_pose='json:{}' output_pose='{out}'/>");
    assertThatThrownBy(frameless::tick).hasMessageContaining("input_pose has no frame");
  }

  @Test
  void anUnknownFrameIsWaitedForOnceAndThenFailsAtOnce() {
    Tree tree =
        rig.bench.tree("<TransformAvailable child='camera' parent='map' discovery_timeout='800'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(rig.now()).isCloseTo(0.8, within(0.05));
    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
  }

  @Test
  void aPoseThatIsNotThereYetIsNotNear() {
    assertThat(rig.run("<GoalReached goal='{later}'/>")).isEqualTo(Status.FAILURE);
    assertThat(rig.run("<ArePosesNear ref_pose='0;0;0' target_pose='{later}'/>"))
        .isEqualTo(Status.FAILURE);
  }

  @Test
  void eachPathOfALoopGetsItsOwnAnswer() {
    Tree tree =
        rig.bench.tree(
            "<Repeat num_cycles='2'><Sequence><IsPathValid path='{path}'/><Wait/></Sequence></Repeat>",
            rig.bench.options().set("path", "0;map;0;map;1;0;0;0;0;0;1"));
    rig.tickFor(tree, 0.5);
    assertThat(rig.states("wait")).hasSize(1);

    tree.blackboard().set("path", "0;map;0;map;3.7;0;0;0;0;0;1");

    assertThat(rig.bench.run(tree)).as("the second path is in the shelf").isEqualTo(Status.FAILURE);
    assertThat(rig.states("wait")).hasSize(1);
  }

  @Test
  void aStalePoseDoesNotCountAsAnArrival() {
    Tree tree = rig.bench.tree("<GoalReached goal='0;0;0'/>");
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    rig.robot.close();
    rig.bench.clock().advance(Duration.ofSeconds(6));

    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
  }
}
