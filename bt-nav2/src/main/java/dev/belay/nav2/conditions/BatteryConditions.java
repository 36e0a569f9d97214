package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.sensor_msgs.BatteryState;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.nodes.RosTopicCondition;
import dev.belay.ros2.nodes.TopicReader;
import java.util.List;

/** The conditions on {@code sensor_msgs/BatteryState}. */
public final class BatteryConditions {
  private static final Input<String> TOPIC =
      Port.input("battery_topic", String.class, "The battery's topic")
          .withDefault("/battery_status");
  private static final Input<Double> MINIMUM =
      Port.input(
              "min_battery",
              Double.class,
              "The battery is low at or below this value: a fraction from 0 to 1, or a voltage")
          .withDefault(0.0);
  private static final Input<Boolean> IS_VOLTAGE =
      Port.input("is_voltage", Boolean.class, "Whether min_battery is in volts").withDefault(false);
  private static final List<Port<?>> TOPIC_PORTS =
      RosTopicCondition.PORTS.stream().filter(port -> !port.equals(RosPorts.TOPIC_NAME)).toList();

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("IsBatteryLow", Low::new)
              .withDescription("Succeeds if the battery is low, or if there is no recent reading")
              .withPorts(MINIMUM, IS_VOLTAGE, TOPIC)
              .withPorts(TOPIC_PORTS),
          NodeType.condition("IsBatteryCharging", Charging::new)
              .withDescription(
                  "Succeeds if the battery is charging. Fails if there is no recent reading")
              .withPorts(TOPIC)
              .withPorts(TOPIC_PORTS));

  private BatteryConditions() {}

  private static final class Low extends RosTopicCondition<BatteryState> {
    Low(NodeConfig config) {
      super(config, BatteryState.TYPE, TOPIC, TopicReader.ANY_PUBLISHER);
    }

    /** Written so that NaN, which stands for "not measured", is low. */
    @Override
    protected boolean test(BatteryState battery) {
      float level = read(IS_VOLTAGE) ? battery.voltage() : battery.percentage();
      config().showReading(level);
      return !(level > read(MINIMUM).floatValue());
    }

    @Override
    protected boolean cautiousAnswer() {
      return true;
    }
  }

  private static final class Charging extends RosTopicCondition<BatteryState> {
    Charging(NodeConfig config) {
      super(config, BatteryState.TYPE, TOPIC, TopicReader.ANY_PUBLISHER);
    }

    @Override
    protected boolean test(BatteryState battery) {
      return battery.powerSupplyStatus() == BatteryState.POWER_SUPPLY_STATUS_CHARGING;
    }
  }
}
