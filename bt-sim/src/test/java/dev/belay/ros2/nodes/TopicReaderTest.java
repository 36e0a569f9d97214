package dev.belay.ros2.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Leaf;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.interfaces.std_msgs.Float64;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicReaderTest extends NodeBench {
  private final Publisher heat =
      robot.publisher("/heat", interfaces.message(Float64.TYPE.name()), Qos.DEFAULT);
  private final List<TopicReader<Float64>> readers = new ArrayList<>();

  @BeforeEach
  void loadTwoReaders() {
    registry.register(
        NodeType.action(
            "Reader",
            config -> {
              readers.add(
                  new TopicReader<>(
                      config, Float64.TYPE, RosPorts.TOPIC_NAME.withDefault("heat"), Qos.DEFAULT));
              return new Leaf(config) {
                @Override
                protected Status tick() {
                  return Status.SUCCESS;
                }
              };
            }));
    load("<Sequence><Reader/><Reader/></Sequence>");
    pass(10);
  }

  @Test
  void closingOneReaderLeavesTheOthersListening() {
    readers.get(0).close();
    heat.publish(message(Float64.TYPE.name(), "21"));
    pass(10);

    assertThat(readers.get(1).latest()).contains(new Float64(21));
  }

  @Test
  void theLastReaderToCloseUnsubscribes() {
    assertThat(heat.peers()).isNotEmpty();

    readers.forEach(TopicReader::close);
    pass(10);

    assertThat(heat.peers()).isEmpty();
  }

  @Test
  void theTreeClosesWhatItsNodesLeftOpen() {
    tree.close();
    pass(10);

    assertThat(heat.peers()).isEmpty();
  }
}
