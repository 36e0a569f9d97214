package dev.belay.ros2.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Input;
import dev.belay.core.LoadException;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.core.value.Converter;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MessageConversionsTest {
  private static final Input<PoseStamped> POSE = Port.input("pose", PoseStamped.class, "");
  private static final Input<List<PoseStamped>> POSES =
      Port.listInput("poses", PoseStamped.class, "");

  private final Interfaces interfaces = Interfaces.bundled(Distro.HUMBLE);
  private final NodeRegistry registry = new NodeRegistry();
  private final Message pose =
      MessageText.parse(interfaces.message(PoseStamped.TYPE.name()), "3;4;0");
  private final PoseStamped typed = PoseStamped.TYPE.fromMessage(pose);
  private final List<PoseStamped> taken = new ArrayList<>();

  @BeforeEach
  void install() {
    MessageConversions.install(registry, interfaces);
    registry.register(
        NodeType.simpleCondition(
                "Take",
                node -> {
                  node.readOptional(POSE).ifPresent(taken::add);
                  node.readOptional(POSES).ifPresent(taken::addAll);
                  return true;
                })
            .withPorts(POSE, POSES));
  }

  @Test
  void aRecordPortTakesTextAndMessages() {
    run("<Take pose='3;4;0' poses='0;map;3;4;0;0;0;0;1'/>", "");
    run("<Take pose='{v}'/>", pose);
    run("<Take pose='{v}'/>", MessageJson.toJson(pose).toString());
    run("<Take poses='{v}'/>", List.of(pose, typed));
    run("<Take poses='{v}'/>", "json:['3;4;0']");

    assertThat(taken).hasSize(7).containsOnly(typed);
  }

  @Test
  void aBadLiteralIsALoadError() {
    assertThatThrownBy(() -> run("<Take pose='3;4'/>", ""))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("x;y;yaw");
  }

  @Test
  void scriptsReadFieldsByTheirRosNames() {
    for (Object value : List.of(pose, typed)) {
      assertThat(
              run(
                  "<ScriptCondition code=\"v.pose.position.x > 2 &amp;&amp; v.header.frame_id == 'map'\"/>",
                  value))
          .isEqualTo(Status.SUCCESS);
      assertThat(run("<ScriptCondition code='v.pose.position.x > 3'/>", value))
          .isEqualTo(Status.FAILURE);
      assertThatThrownBy(() -> run("<ScriptCondition code='v.pose.positon.x > 3'/>", value))
          .hasMessageContaining("did you mean \"position\"?");
    }
  }

  @Test
  void scriptsComputeWithEveryKindOfNumber() {
    for (String type : List.of("Float32", "UInt8", "UInt32", "UInt64", "Bool")) {
      Message one = MessageText.parse(interfaces.message("std_msgs/" + type), "1");
      assertThat(run("<ScriptCondition code='v.data + 1 == 2'/>", one))
          .as(type)
          .isEqualTo(Status.SUCCESS);
    }
  }

  @Test
  void valuesConvertBothWays() {
    Converter conversions = registry.converter();
    Object rosDuration =
        conversions.convert(
            Duration.ofMillis(1500), dev.belay.interfaces.builtin_interfaces.Duration.class);

    assertThat(conversions.convert(typed, Message.class)).isEqualTo(pose);
    assertThat(conversions.convert(conversions.convert(pose, String.class), PoseStamped.class))
        .isEqualTo(typed);
    assertThat(conversions.convert(rosDuration, Duration.class)).hasMillis(1500);
    assertThatThrownBy(() -> conversions.convert(pose, Point.class))
        .hasMessageContaining("expected geometry_msgs/msg/Point");
  }

  private Status run(String node, Object value) {
    String xml = "<root BTCPP_format='4'><BehaviorTree ID='T'>" + node + "</BehaviorTree></root>";
    try (Tree tree =
        new TreeLoader(registry)
            .strict()
            .loadText(xml, TreeOptions.builder().set("v", value).build())) {
      return tree.tick();
    }
  }
}
