package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Leaf;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a topic costs while no node reads it, and what a later read gets. */
class UnreadStreamsTest extends NodeBench {
  private static final String TYPE = "sensor_msgs/msg/Image";
  private static final String PORTS =
      " topic_name='image' type='" + TYPE + "' message.width='{seen}' error='{error}' %s/>";
  private static final String READ = "<RosReadTopic" + PORTS;
  private static final String AWAIT = "<RosWaitForMessage" + PORTS;
  private static final int LARGE = 200_000;

  private final MessageLayout layout = interfaces.message(TYPE);
  private final Publisher camera = robot.publisher("/image", layout, Qos.LATCHED);
  private int published;

  private void stream(int messages, int bytes, long periodMillis) {
    Message image = layout.defaults().with("data", new byte[bytes]);
    for (int i = 0; i < messages; i++) {
      camera.publish(image.with("width", ++published));
      pass(periodMillis);
    }
  }

  private long seen() {
    return tree.blackboard().get("seen", Long.class).orElseThrow();
  }

  @Test
  void aLargeStreamStopsAfterItsNodeHasEndedAndALaterReadGetsANewMessage() {
    load("<Sequence>" + READ.formatted("max_age='0'") + "<Sleep msec='60000'/></Sequence>");
    stream(1, LARGE, 250);
    tickFor(20);
    stream(38, LARGE, 250);
    assertThat(camera.peers()).hasSize(1);
    stream(4, LARGE, 250);
    assertThat(camera.peers()).isEmpty();

    tree.halt();
    assertThat(tickFor(100)).isEqualTo(RUNNING);
    assertThat(seen()).isEqualTo(1);
    stream(1, LARGE, 1);
    tree.tick();
    assertThat(seen()).isEqualTo(44);
  }

  @Test
  void aLatchedStreamResumesWithItsLatestMessage() {
    load(READ.formatted("durability='transient_local'"));
    stream(60, LARGE, 250);
    assertThat(camera.peers()).isEmpty();

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(seen()).isEqualTo(60);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "durability='transient_local'"})
  void aWaitAfterAPauseIsForAMessageThatIsStillToCome(String ports) {
    load(AWAIT.formatted(ports));
    stream(60, LARGE, 250);
    assertThat(camera.peers()).isEmpty();

    assertThat(tickFor(500)).isEqualTo(RUNNING);
    stream(1, LARGE, 1);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(seen()).isEqualTo(61);
  }

  @Test
  void aSlowStreamIsAwaitedForItsPeriodAndOneThatHasEndedIsMissing() {
    load(READ.formatted("max_age='0' discovery_timeout='100'"));
    stream(3, 3_000_000, 20_000);
    assertThat(camera.peers()).isEmpty();

    assertThat(tickFor(24_900)).isEqualTo(RUNNING);
    assertThat(tickFor(200)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("NO_MESSAGE");
  }

  @ParameterizedTest
  @CsvSource({
    "100, 1000, 250, ''",
    "2, 3000000, 10000, ''",
    "100, 200000, 250, discovery_timeout='0'"
  })
  void aSmallStreamASingleUpdateAndANodeThatMayNotWaitKeepTheSubscription(
      int messages, int bytes, long period, String ports) {
    load(READ.formatted("max_age='0' " + ports));
    stream(messages, bytes, period);

    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(seen()).isEqualTo(messages);
  }

  @Test
  void aGuardKeepsItsStreamHoweverSlowlyTheTreeIsTicked() {
    load("<ReactiveSequence>" + READ.formatted("") + "<Sleep msec='600000'/></ReactiveSequence>");
    stream(1, LARGE, 250);
    tree.tick();
    stream(100, LARGE, 250);

    assertThat(camera.peers()).hasSize(1);
  }

  @Test
  void aReaderOfYourOwnKeepsItsStream() {
    registry.register(
        NodeType.action(
            "Own",
            config -> {
              var reader =
                  new TopicReader<>(
                      config,
                      MessageType.dynamic(TYPE),
                      RosPorts.TOPIC_NAME.withDefault("image"),
                      TopicReader.ANY_PUBLISHER);
              return new Leaf(config) {
                @Override
                protected Status tick() {
                  return reader.latest().isPresent() ? SUCCESS : FAILURE;
                }
              };
            }));
    load("<Own/>");
    stream(100, LARGE, 250);

    assertThat(tree.tick()).isEqualTo(SUCCESS);
  }

  @Test
  void onlyAsManyLargeMessagesAreKeptAsFitTheBoundInBytes() {
    load(AWAIT.formatted(""));
    tree.tick();
    stream(10, 1_500_000, 1);

    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(seen()).isEqualTo(9);
  }
}
