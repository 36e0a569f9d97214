package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.interfaces.sensor_msgs.BatteryState;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions on a topic under a reactive parent. */
class TopicGuardsTest extends NodeBench {
  private static final String READ =
      "<RosReadTopic topic_name='pack' type='sensor_msgs/BatteryState'"
          + " message.voltage='{volts}' error_msg='{why}' %s/>";
  private static final String SCRIPTED = READ + "<ScriptCondition code='volts > 20'/>";
  private static final String TYPED = "<IsCharged %s/>";
  private static final String LATCHED = "durability='transient_local'";

  private final MessageLayout layout = interfaces.message(BatteryState.TYPE.name());
  private final Publisher pack = robot.publisher("/pack", layout, new Qos(true, true, 10));
  private final List<Object> voltsAtEachTick = new ArrayList<>();
  private int stamp;

  private static final class IsCharged extends RosTopicCondition<BatteryState> {
    IsCharged(NodeConfig config) {
      super(config, BatteryState.TYPE, "pack");
    }

    @Override
    protected boolean test(BatteryState battery) {
      return battery.voltage() > 20;
    }
  }

  private static final class OwnGuard extends Leaf {
    private final TopicReader<BatteryState> reader;

    OwnGuard(NodeConfig config) {
      super(config);
      reader =
          new TopicReader<>(
              config, BatteryState.TYPE, RosPorts.TOPIC_NAME.withDefault("pack"), Qos.LATCHED);
    }

    @Override
    protected Status tick() {
      return Status.of(reader.latest().filter(battery -> battery.voltage() > 20).isPresent());
    }
  }

  @BeforeEach
  void registerNodes() {
    registry.register(
        NodeType.condition("IsCharged", IsCharged::new).withPorts(RosTopicCondition.PORTS));
    registry.register(NodeType.condition("Own", OwnGuard::new));
    registry.register(
        NodeType.condition("OwnWithPort", OwnGuard::new).withPorts(RosPorts.REQUIRE_PUBLISHER));
  }

  /** Loads a guard that holds, over a minute's work, with a tick each second. */
  private void guard(String condition, String ports) {
    load(
        "<ReactiveSequence>"
            + condition.formatted(ports)
            + "<Sleep msec='60000'/></ReactiveSequence>");
    tree.setTickPeriod(Duration.ofSeconds(1));
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            voltsAtEachTick.add(entry("volts"));
          }
        });
    publish(24);
    pass(10);
  }

  private void publish(double... volts) {
    for (double value : volts) {
      pack.publish(layout.defaults().with("voltage", value).with("header.stamp.sec", ++stamp));
    }
  }

  private void at(long millis, Runnable event) {
    clock.at(Duration.ofMillis(millis).toNanos(), event);
  }

  private void assertFailsAt(long millis) {
    assertThat(bench.run(tree)).isEqualTo(FAILURE);
    assertThat(clock.elapsed().toMillis()).isEqualTo(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {SCRIPTED, TYPED, "<Own/>"})
  void aChangeIsSeenAtOnceWhateverTheTickPeriod(String condition) {
    guard(condition, "");
    at(2500, () -> publish(10));

    assertFailsAt(2500);
  }

  @Test
  void aMessageThatChangesNoFieldThatWasReadCostsNoTick() {
    guard(SCRIPTED, "");
    for (int millis = 20; millis < 3500; millis += 5) {
      at(millis, () -> publish(24));
    }
    at(3500, () -> publish(10));

    assertFailsAt(3500);
    assertThat(voltsAtEachTick).hasSize(5);
  }

  @Test
  void aMessageThatRepeatsTheLastStillKeepsTheValueFresh() {
    guard(SCRIPTED, "max_age='700'");
    for (int millis = 400; millis <= 3600; millis += 400) {
      at(millis, () -> pack.publish(layout.defaults().with("voltage", 24.0)));
    }

    assertFailsAt(5010);
    assertThat(voltsAtEachTick).hasSize(6);
  }

  @Test
  void aMaxAgeFromTheBlackboardIsReadInEveryTick() {
    guard(SCRIPTED, "max_age='{age}'");
    tree.blackboard().set("age", Duration.ofMinutes(1));
    at(2500, () -> tree.blackboard().set("age", Duration.ofSeconds(1)));

    assertFailsAt(3010);
  }

  @Test
  void aNodeThatIsNoLongerTickedStopsWakingTheTree() {
    guard("<Sequence>" + READ + "<Sleep msec='60000'/></Sequence>", "");
    for (int i = 1; i < 100; i++) {
      int volts = i;
      at(100 + i * 5, () -> publish(volts));
    }
    at(900, tree::halt);
    bench.run(tree);

    assertThat(voltsAtEachTick).hasSize(2);
  }

  @Test
  void changesWakeTheTreeAtMostAThousandTimesASecond() {
    guard(SCRIPTED, "");
    for (int i = 0; i < 1000; i++) {
      int volts = 30 + i;
      clock.at(100_000_000 + i * 100_000L, () -> publish(volts));
    }
    at(900, tree::halt);
    bench.run(tree);

    assertThat(voltsAtEachTick).hasSizeBetween(101, 112).last().isEqualTo(1029f);
  }

  @ParameterizedTest
  @ValueSource(strings = {SCRIPTED, TYPED})
  void aPulseBetweenTwoTicksIsSeen(String condition) {
    bench.network().setLink(Link.withLatency(Duration.ZERO));
    guard(condition, "");
    at(2500, () -> publish(24, 10, 24, 24));

    assertFailsAt(2500);
  }

  @Test
  void eachChangeTakesATickAndRepeatsPushNoneOut() {
    guard(READ, "depth='3'");
    tree.tick();
    publish(1, 2, 3, 3, 3, 3, 4, 4, 4, 4);
    pass(1);
    for (int i = 0; i < 4; i++) {
      tree.tick();
    }

    assertThat(voltsAtEachTick).containsExactly(24f, 2f, 3f, 4f, 4f);
  }

  @Test
  void aTypedConditionDoesNotLagBehindChangesThatLeaveItsAnswer() {
    guard(TYPED, "");
    tree.tick();
    publish(23, 22, 21, 20);
    pass(1);

    assertThat(tree.tick()).isEqualTo(FAILURE);
  }

  @Test
  void aTreeThatStartsAgainReadsTheLatest() {
    guard(SCRIPTED, "");
    tree.tick();
    publish(25, 26, 10);
    pass(1);
    tree.halt();

    assertThat(tree.tick()).isEqualTo(FAILURE);
  }

  @ParameterizedTest
  @ValueSource(strings = {SCRIPTED, TYPED, "<OwnWithPort/>"})
  void aLatchedValueIsMissingAsSoonAsItsPublisherHasLeft(String condition) {
    guard(condition, LATCHED);
    at(2500, pack::close);

    assertFailsAt(2500);
  }

  @Test
  void anotherPublisherDoesNotVouchForIt() {
    bench.network().join("other").publisher("/pack", layout, Qos.LATCHED);
    guard(SCRIPTED, LATCHED);
    at(2500, robot::kill);

    assertFailsAt(2500 + InMemoryNetwork.LEASE.toMillis());
    assertThat(entry("why")).isEqualTo("the publisher of the last message on /pack has left");
  }

  @Test
  void itCountsAgainWhenThePublisherIsBack() {
    guard(SCRIPTED, LATCHED);
    tree.tick();
    robot.disconnect();
    pass(11_000);
    assertThat(tree.tick()).isEqualTo(FAILURE);
    robot.reconnect();
    pass(10);

    assertThat(tree.tick()).isEqualTo(RUNNING);
  }

  @ParameterizedTest
  @ValueSource(strings = {SCRIPTED, "<Own/>"})
  void itOutlivesItsPublisherIfTheNodeRequiresNone(String condition) {
    guard(condition, LATCHED + " require_publisher='false'");
    at(2500, pack::close);

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
  }

  @Test
  void ofTheMessagesThatAPublisherKeptOnlyTheLatestIsRead() {
    publish(24, 10);
    load(
        "<RosReadTopic topic_name='{topic}' type='sensor_msgs/BatteryState'"
            + " message.voltage='{volts}' durability='transient_local'/>");
    tree.blackboard().set("topic", "pack");

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(entry("volts")).isEqualTo(10f);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<RosReadTopic topic_name='estop' type='std_msgs/Bool' message.data='{pressed}'/>",
        "<RosServiceCondition service_name='blocked' type='std_srvs/Trigger' success_field='success'/>"
      })
  void aGuardThatMissingDataWouldPassIsRefused(String condition) {
    String guarded = "<ReactiveSequence>%s<Sleep msec='1'/></ReactiveSequence>";
    String inverted = "<Inverter>" + condition + "</Inverter>";

    assertRefused(guarded.formatted(inverted), "missing data would let the work go on");
    assertRefused(
        guarded.formatted("<Inverter><Sequence>" + condition + "</Sequence></Inverter>"),
        "is inverted in a guard");

    load(guarded.formatted("<Inverter>" + inverted + "</Inverter>"));
    load("<Sequence>" + inverted + "<Sleep msec='1'/></Sequence>");
  }
}
