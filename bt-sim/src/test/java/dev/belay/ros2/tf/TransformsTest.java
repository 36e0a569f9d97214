package dev.belay.ros2.tf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.text.MessageText;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.SimulatedRobot;
import java.time.Duration;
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
  void aFrameThatMovesWakesTheTreeThatLookedItUp() {
    bench.registry().register(NodeType.condition("IsPastTheLine", IsPastTheLine::new));
    MessageLayout layout = bench.ros().interfaces().message("tf2_msgs/TFMessage");
    Publisher tf = bench.network().join("robot").publisher("/tf", layout, Qos.DEFAULT);
    Tree tree =
        bench.tree(
            "<ReactiveFallback><IsPastTheLine/><Sleep msec='9000'/></ReactiveFallback>",
            bench.options().tickPeriod(Duration.ofSeconds(4)));
    String link =
        "{transforms: [{header: {frame_id: map}, child_frame_id: base_link,"
            + " transform: {translation: {x: %d}}}]}";
    for (int x : new int[] {1, 2}) {
      bench
          .clock()
          .after(
              Duration.ofSeconds(x),
              () -> tf.publish(MessageText.parse(layout, link.formatted(x))));
    }

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(bench.clock().elapsed().toMillis()).isEqualTo(2000);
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
