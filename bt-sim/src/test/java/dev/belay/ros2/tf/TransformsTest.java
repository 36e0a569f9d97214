package dev.belay.ros2.tf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.msg.Distro;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.SimulatedRobot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TransformsTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  /** A user's node, which succeeds once the robot is past x = 1. */
  private static final class IsPastTheLine extends Leaf {
    private final Transforms transforms;

    IsPastTheLine(NodeConfig config) {
      super(config);
      transforms = Transforms.listening(config);
    }

    @Override
    protected Status tick() {
      return transforms
          .find("base_link", "map")
          .map(robot -> Status.of(robot.position().x() > 1))
          .orElseGet(transforms::unanswered);
    }
  }

  @Test
  void aUsersNodeLooksUpATransformWithNoPortOfItsOwn() {
    bench.registry().register(NodeType.condition("IsPastTheLine", IsPastTheLine::new));
    SimulatedRobot.start(bench.context(bench.network().join("robot")));
    assertThat(bench.run(bench.tree("<IsPastTheLine/>"))).isEqualTo(Status.FAILURE);

    RosNodes.register(bench.registry(), bench.ros().interfaces());
    String drive =
        "<RosAction action_name='navigate_to_pose' type='nav2_msgs/action/NavigateToPose' goal.pose='2;0;0'/>";

    assertThat(bench.run(bench.tree("<Sequence>" + drive + "<IsPastTheLine/></Sequence>")))
        .isEqualTo(Status.SUCCESS);
  }
}
