package dev.belay.msg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessageTest {
  private final Message empty =
      Definitions.message(
              """
      bool flag
      uint8 level
      uint32 count
      uint64 big
      float32 speed
      string<=4 name
      uint8[] data
      float64[<=2] limits
      geometry_msgs/Pose[] poses
      geometry_msgs/Pose pose
      """)
          .defaults();

  @Test
  void withMakesACopy() {
    Message moved = empty.with("pose.position.x", 2);

    assertThat(moved.get("pose.position.x")).isEqualTo(2.0);
    assertThat(empty.get("pose.position.x")).isEqualTo(0.0);
    assertThat(moved).isNotEqualTo(empty);
    assertThat(moved.with("pose.position.x", 0)).isEqualTo(empty).hasSameHashCodeAs(empty);
  }

  @Test
  void numbersConvertWhenNothingIsLost() {
    Message message =
        empty
            .with("level", 200.0)
            .with("count", new BigDecimal("4294967295.0"))
            .with("flag", 1L)
            .with("speed", 0.1);

    assertThat(message.asMap())
        .containsEntry("level", 200)
        .containsEntry("count", 4294967295L)
        .containsEntry("flag", true)
        .containsEntry("speed", 0.1f);
    assertThat(message.getDouble("level")).isEqualTo(200.0);
    assertThatThrownBy(() -> message.getInt("count"))
        .hasMessageContaining("out of range for int32");
  }

  @Test
  void aValueThatDoesNotFitNamesItsField() {
    refused("level", 256, "field \"level\": 256 is out of range for uint8 (0 to 255)");
    refused("level", 1.5, "expected uint8, not 1.5");
    refused("level", Double.NaN, "expected uint8, not NaN");
    refused("level", "1", "expected uint8, not \"1\"");
    refused("flag", 2, "out of range for bool");
    refused("big", -1, "out of range for uint64");
    refused("big", BigInteger.TWO.pow(64), "out of range for uint64");
    refused("speed", 1e300, "out of range for float32");
    refused("name", "abcde", "5 bytes does not fit string<=4");
    refused("name", "a\0b", "NUL");
    refused("limits", List.of(1, 2, 3), "takes at most 2 values, not 3");
    refused("limits", Arrays.asList(1, null), "field \"limits[1]\": expected float64, not null");
    refused(
        "poses", List.of(Map.of("position", Map.of("x", "far"))), "field \"poses[0].position.x\"");
    refused(
        "pose",
        empty.get("pose.position"),
        "expected geometry_msgs/msg/Pose, not geometry_msgs/msg/Point");
    refused(
        "pose.positon.x",
        1,
        "geometry_msgs/msg/Pose has no field \"positon\"; did you mean \"position\"?");
    refused("pose.position.x.y", 1, "float64 has no field \"y\"");
    refused("poses.position", 1, "needs an index");
    refused("poses[1].position.x", 1, "no element 1 in an array of 0");
  }

  @Test
  void anIndexJustPastTheEndAddsAnElement() {
    Message message =
        empty.with("poses[0].position.x", 1).with("poses.1.position.y", 2).with("limits.0", 5);

    assertThat(message.getMessages("poses")).hasSize(2);
    assertThat(message.getDouble("poses[1].position.y")).isEqualTo(2);
    assertThat(message.getDoubles("limits")).containsExactly(5);
    assertThat(message.layout().typeOf("poses[7].position.x")).isEqualTo(Primitive.FLOAT64);
    assertThat(message.layout().has("limits[2]")).isFalse();
  }

  @Test
  void arraysAreCopiedBothWaysAndStayPacked() {
    byte[] bytes = {1, -1};
    Message message = empty.with("data", bytes);
    bytes[0] = 9;
    message.getBytes("data")[0] = 9;

    assertThat(message.get("data"))
        .isInstanceOf(PrimitiveList.class)
        .isEqualTo(List.of(1, 255))
        .hasSameHashCodeAs(List.of(1, 255));
    assertThat(message).isEqualTo(empty.with("data", new int[] {1, 255}));
  }

  @Test
  void aMessageOfAnotherDistributionIsFittedByName() {
    String name = "nav2_msgs/action/FollowPath_Goal";
    MessageLayout humble = Interfaces.bundled(Distro.HUMBLE).message(name);
    Message goal =
        Interfaces.bundled(Distro.JAZZY).message(name).defaults().with("controller_id", "c");

    assertThat(humble.convert(goal)).isEqualTo(humble.defaults().with("controller_id", "c"));
    assertThatThrownBy(() -> humble.convert(goal.with("progress_checker_id", "p")))
        .hasMessageContaining("no field \"progress_checker_id\"");
  }

  private void refused(String path, Object value, String message) {
    assertThatThrownBy(() -> empty.with(path, value))
        .isInstanceOf(FieldException.class)
        .hasMessageContaining(message);
  }
}
