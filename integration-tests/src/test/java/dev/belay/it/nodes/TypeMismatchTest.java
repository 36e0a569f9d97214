package dev.belay.it.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.nodes.NodeBench;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tree has Jazzy's layouts, and the robot has Humble's, or other types. */
class TypeMismatchTest extends NodeBench {
  private static final String RANGE = "sensor_msgs/msg/Range";

  private final Interfaces humble = Interfaces.bundled(Distro.HUMBLE);
  private final SimulatedRobot old =
      SimulatedRobot.start(
          RosContext.builder(robot, humble).scheduler(clock).closeAtExit(false).build());

  private void assertMismatch(String node, String... words) {
    load("<" + node + " error='{error}' error_msg='{why}'/>");

    assertThat(tickFor(100)).isEqualTo(Status.FAILURE);

    assertThat(entry("error")).isEqualTo("TYPE_MISMATCH");
    assertThat(entry("why")).asString().contains(words);
    assertThat(old.goals()).isEmpty();
  }

  /** Spin's goal is the same in both, and only its result differs. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Spin",
        "FollowPath path='0;0;0; 1;0;0'",
        "FollowWaypoints goals='1;0;0'",
        "CancelSpin"
      })
  void anActionNamesTheDistributionThatWouldFit(String node) {
    Nav2Nodes.register(registry, interfaces);

    assertMismatch(node, "another layout of nav2_msgs/action/", "--distro humble");
  }

  @Test
  void anotherTypeUnderTheSameNameIsNamed() {
    assertMismatch(
        "RosAction action_name='gripper_cmd' type='control_msgs/action/ParallelGripperCommand'",
        "the server of /gripper_cmd has the type control_msgs/action/GripperCommand, not"
            + " control_msgs/action/ParallelGripperCommand");
    for (String node : List.of("RosService", "RosServiceCondition")) {
      assertMismatch(
          node + " service_name='is_path_valid' type='std_srvs/srv/Trigger'",
          "nav2_msgs/srv/IsPathValid",
          "std_srvs/srv/Trigger");
    }
    assertMismatch(
        "RosReadTopic topic_name='odom' type='std_msgs/msg/Bool'", "nav_msgs/msg/Odometry");
  }

  @Test
  void aTopicIsNeitherReadNorWritten() {
    List<Message> heard = new ArrayList<>();
    robot.subscribe("/in", humble.message(RANGE), Qos.DEFAULT, (peer, range) -> heard.add(range));
    robot
        .publisher("/out", humble.message(RANGE), Qos.LATCHED)
        .publish(humble.message(RANGE).defaults());

    assertMismatch("RosPublish topic_name='in' type='" + RANGE + "'", "--distro humble");
    for (String node : List.of("RosReadTopic", "RosWaitForMessage")) {
      assertMismatch(
          node + " topic_name='out' durability='transient_local' type='" + RANGE + "'",
          "--distro humble");
    }
    assertThat(heard).isEmpty();
  }

  @Test
  void aTypeThatIsTheSameInBothWorks() {
    load("<RosAction action_name='gripper_cmd' type='control_msgs/action/GripperCommand'/>");

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
  }
}
