package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.interfaces.std_msgs.Float64;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TopicNodesTest extends NodeBench {
  private static final String PORTS =
      " topic_name='heat' type='std_msgs/Float64' error='{error}' %s/>";
  private static final String READ = "<RosReadTopic message.data='{heat}'" + PORTS;
  private static final String AWAIT = "<RosWaitForMessage message.data='{heat}'" + PORTS;
  private static final String PUBLISH = "<RosPublish message='{heat}'" + PORTS;

  private final MessageLayout layout = interfaces.message(Float64.TYPE.name());
  private final List<Double> heard = new ArrayList<>();

  static final class IsHot extends RosTopicCondition<Float64> {
    IsHot(NodeConfig config) {
      super(config, Float64.TYPE, "heat");
    }

    @Override
    protected boolean test(Float64 message) {
      return message.data() > 80;
    }

    @Override
    protected boolean cautiousAnswer() {
      return true;
    }
  }

  static final class WaitUntilHot extends RosWaitNode<Float64> {
    WaitUntilHot(NodeConfig config) {
      super(config, Float64.TYPE, "heat");
    }

    @Override
    protected Status onMessage(Float64 message) {
      return message.data() > 80 ? SUCCESS : RUNNING;
    }
  }

  private Publisher advertise(String topic, Qos qos) {
    Publisher publisher = robot.publisher(topic, layout, qos);
    pass(100);
    return publisher;
  }

  private void publish(Publisher publisher, double value) {
    publisher.publish(layout.convert(new Float64(value)));
    pass(1);
  }

  private void listen(Qos qos) {
    robot.subscribe("/heat", layout, qos, (peer, message) -> heard.add(message.getDouble("data")));
  }

  @Test
  void readingHearsBestEffortPublishersAndFailsOnceStale() {
    load(READ.formatted(""));
    Publisher sensor = advertise("/heat", Qos.SENSOR_DATA);
    assertThat(tree.tick()).isEqualTo(RUNNING);

    publish(sensor, 1);
    publish(sensor, 2);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(entry("heat")).isEqualTo(2.0);
    pass(4900);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    pass(200);
    assertThat(tree.tick()).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("STALE");
    publish(sensor, 3);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(entry("error")).isEqualTo("");
  }

  @Test
  void aLatchedMessageIsHeardLateAndDoesNotGoStale() {
    publish(advertise("/heat", Qos.LATCHED), 5);
    load(READ.formatted("durability='transient_local'"));

    assertThat(tickFor(500)).isEqualTo(SUCCESS);
    pass(3_600_000);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
  }

  @Test
  void aTypedConditionGivesItsCautiousAnswerWithoutData() {
    registry.register(NodeType.condition("IsHot", IsHot::new).withPorts(RosTopicCondition.PORTS));
    load("<IsHot discovery_timeout='200' max_age='1000' error='{error}'/>");

    assertThat(tickFor(190)).isEqualTo(RUNNING);
    assertThat(tickFor(20)).isEqualTo(SUCCESS);
    assertThat(entry("error")).isEqualTo("NO_MESSAGE");
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    publish(advertise("/heat", Qos.DEFAULT), 20);
    assertThat(tree.tick()).isEqualTo(FAILURE);
    pass(1100);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
  }

  @Test
  void aNewTopicNameForgetsTheOldTopicsMessage() {
    load(
        "<RosReadTopic topic_name='{topic}' type='std_msgs/Float64' message.data='{heat}' error='{error}'/>");
    assertThat(tree.tick()).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("INVALID_INPUT");

    for (int i = 1; i <= 2; i++) {
      tree.blackboard().set("topic", "motor" + i);
      assertThat(tree.tick()).isEqualTo(RUNNING);
      publish(advertise("/motor" + i, Qos.DEFAULT), i);
      assertThat(tree.tick()).isEqualTo(SUCCESS);
      assertThat(entry("heat")).isEqualTo((double) i);
    }
  }

  @Test
  void waitingIgnoresEarlierMessagesAndTimesOut() {
    load(AWAIT.formatted("timeout='1000'"));
    Publisher sensor = advertise("/heat", Qos.DEFAULT);
    publish(sensor, 1);

    assertThat(tickFor(990)).isEqualTo(RUNNING);
    assertThat(tickFor(20)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("NO_MESSAGE");
    assertThat(tree.tick()).isEqualTo(RUNNING);
    publish(sensor, 2);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(entry("heat")).isEqualTo(2.0);
  }

  @Test
  void waitingSeesAPulseBetweenTwoTicks() {
    registry.register(NodeType.action("WaitUntilHot", WaitUntilHot::new));
    load("<WaitUntilHot/>");
    Publisher sensor = advertise("/heat", Qos.DEFAULT);
    tree.tick();
    publish(sensor, 20);
    assertThat(tree.tick()).isEqualTo(RUNNING);

    List.of(20, 90, 20).forEach(value -> publish(sensor, value));
    assertThat(tree.tick()).isEqualTo(SUCCESS);
  }

  @Test
  void aBurstLeavesTheLastDepthMessages() {
    load(AWAIT.formatted("depth='2'"));
    Publisher sensor = advertise("/heat", Qos.DEFAULT);
    tree.tick();

    List.of(1, 2, 3, 4).forEach(value -> publish(sensor, value));
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    assertThat(entry("heat")).isEqualTo(3.0);
  }

  @Test
  void subscriptionsEndWithTheTreeOrItsFailedLoad() {
    Publisher sensor = advertise("/heat", Qos.DEFAULT);
    assertRefused(
        "<Sequence>" + READ.formatted("") + READ.formatted("depth='0'") + "</Sequence>", "depth");
    pass(100);
    assertThat(sensor.peers()).isEmpty();

    load(READ.formatted(""));
    pass(100);
    assertThat(sensor.peers()).hasSize(1);
    tree.close();
    pass(100);
    assertThat(sensor.peers()).isEmpty();
  }

  @Test
  void aNewPublisherWaitsForDiscoveryAndOutlivesItsTree() {
    load(PUBLISH.formatted(""));
    tree.blackboard().set("heat", 7);

    assertThat(tickFor(500)).isEqualTo(RUNNING);
    listen(Qos.DEFAULT);
    assertThat(tickFor(500)).isEqualTo(SUCCESS);
    tree.close();
    pass(100);
    assertThat(heard).containsExactly(7.0);
  }

  @Test
  void withNobodyListeningItWaitsOnceOrFailsIfToldTo() {
    load(PUBLISH.formatted("min_subscribers='{needed}'"));
    tree.blackboard().set("heat", 7);
    tree.blackboard().set("needed", 0);

    assertThat(tickFor(2100)).isEqualTo(SUCCESS);
    assertThat(tree.tick()).isEqualTo(SUCCESS);
    tree.blackboard().set("needed", 1);
    assertThat(tickFor(1900)).isEqualTo(RUNNING);
    assertThat(tickFor(200)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("NO_SUBSCRIBER");
  }

  @Test
  void aLatchedMessageLeavesAtOnceAndStaysAfterItsTree() {
    load(PUBLISH.formatted("durability='transient_local'"));
    tree.blackboard().set("heat", new Float64(7));

    assertThat(tree.tick()).isEqualTo(SUCCESS);
    tree.close();
    listen(Qos.LATCHED);
    pass(100);
    assertThat(heard).containsExactly(7.0);
  }

  @Test
  void mistakesAreFoundAtLoad() {
    assertRefused(READ.formatted("reliability='relaible'"), "reliable or best_effort");
    assertRefused(AWAIT.formatted("message.dta='{x}'"), "did you mean \"data\"?");
    assertRefused(
        "<RosPublish topic_name='a' type='std_msgs/Int8' message='200'/>", "out of range for int8");
    assertRefused("<RosPublish type='std_msgs/Int8'/>", "topic_name");
  }
}
