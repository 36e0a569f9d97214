package dev.belay.ros2.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.Distro;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTextTest {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      geometry_msgs/Point         | 1; 2 ;3;                              |                     | {"x":1.0,"y":2.0,"z":3.0}
      geometry_msgs/Quaternion    | 0;0;1;0                               |                     | {"x":0.0,"y":0.0,"z":1.0,"w":0.0}
      geometry_msgs/Pose          | 1;2;3;0;0;1;0                         | position.z          | 3.0
      geometry_msgs/PoseStamped   | 1500000000;odom;1;2;3;0;0;1;0         | header              | {"stamp":{"sec":1,"nanosec":500000000},"frame_id":"odom"}
      geometry_msgs/PoseStamped   | 0;;1;2;3;0;0;1;0                      | pose.orientation.z  | 1.0
      geometry_msgs/PoseStamped   | 1;-2;3.141592653589793                | pose.orientation.z  | 1.0
      geometry_msgs/PoseStamped   | 1;-2;0                                | header.frame_id     | "map"
      geometry_msgs/PoseStamped   | json:{"__type":"X","pose":{"position":{"x":2}}} | pose      | {"position":{"x":2.0,"y":0.0,"z":0.0},"orientation":{"x":0.0,"y":0.0,"z":0.0,"w":1.0}}
      geometry_msgs/PoseStamped   | {header: {frame_id: 'a;b'}}           | header.frame_id     | "a;b"
      nav_msgs/Path               | 0;odom;7;map;1;2;0;0;0;0;1            | poses.0.header      | {"stamp":{"sec":0,"nanosec":7},"frame_id":"map"}
      nav_msgs/Path               | 0;odom;1;2;0;3;4;0                    | poses.1.header.frame_id | "odom"
      nav_msgs/Path               | 1;2;0;3;4;0                           | poses.1.pose.position.y | 4.0
      nav_msgs/Path               | {poses: ['1;2;0']}                    | poses.0.pose.position.y | 2.0
      builtin_interfaces/Duration | 1.5s                                  |                     | {"sec":1,"nanosec":500000000}
      builtin_interfaces/Duration | -200 ms                               |                     | {"sec":-1,"nanosec":800000000}
      std_msgs/Bool               | True                                  | data                | true
      std_msgs/String             | a;b                                   | data                | "a;b"
      std_msgs/String             | {data: 1}                             | data                | "{data: 1}"
      std_msgs/Float32            | json:{data: NaN}                      | data                | "NaN"
      std_msgs/UInt64             | {"data": "18446744073709551615"}      | data                | 18446744073709551615
      std_msgs/Empty              | ``                                    |                     | {}
      """)
  void readsEachForm(String type, String text, String path, String json) {
    Message message = MessageText.parse(JAZZY.message(type), text);

    assertThat(MessageJson.toJson(path == null ? message : message.get(path))).hasToString(json);
    assertThat(MessageText.parse(message.layout(), "json:" + MessageJson.toJson(message)))
        .isEqualTo(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      geometry_msgs/Point         | 1;2                          | as x;y;z
      geometry_msgs/PoseStamped   | 1,2,0                        | x;y;yaw or stamp_ns;frame;x;y;z;qx;qy;qz;qw
      geometry_msgs/PoseStamped   | 0;map;1;2;0;0;0;1            | these 8 values
      geometry_msgs/PoseStamped   | 1;2;0;3;4;0;5;6;0            | these 9 values
      geometry_msgs/PoseStamped   | 1,5;2;0                      | field "x": expected float64, not "1,5"
      geometry_msgs/PoseStamped   | {pose: {positon: {}}}        | did you mean "position"?
      geometry_msgs/Point         | {x: 1, x: 2}                 | field "x": is given twice
      geometry_msgs/Point         | {x: null}                    | expected float64, not a JSON null
      geometry_msgs/Point         | {x: [[[1]]]}                 | not a JSON array
      geometry_msgs/Point         | {x: 1                        | malformed JSON
      geometry_msgs/Point         | {x: 1} {x: 2}                | more text follows
      sensor_msgs/JointState      | {position: [1,,2]}           | field "position[1]"
      sensor_msgs/JointState      | 1;2                          | as JSON
      builtin_interfaces/Duration | 10                           | with its unit
      builtin_interfaces/Duration | 3000000000s                  | out of range
      std_msgs/Int8               | 128                          | out of range for int8
      """)
  void badTextNamesTheCause(String type, String text, String cause) {
    assertThatThrownBy(() -> MessageText.parse(JAZZY.message(type), text))
        .isInstanceOf(FieldException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void nineValuesAreOneOfNav2sPosesOrThreeShortOnes() {
    MessageLayout goal = JAZZY.message("nav2_msgs/NavigateThroughPoses_Goal");

    assertThat((List<?>) MessageText.convertField(goal, "poses", "0;map;1;2;0;0;0;0;1")).hasSize(1);
    assertThat((List<?>) MessageText.convertField(goal, "poses", "0;0;0; 1;0;0; 1;1;0")).hasSize(3);
    assertThat((List<?>) MessageText.convertField(goal, "poses", " ")).isEmpty();
    assertThatThrownBy(() -> MessageText.convertField(goal, "poses", "0;0;0;1;0"))
        .hasMessageContaining("once for each element");
  }

  @Test
  void fieldsTakeListsConstantsAndJavaValues() {
    MessageLayout jog = JAZZY.message("control_msgs/JointJog");

    assertThat(MessageText.convertField(jog, "joint_names", "a; b")).isEqualTo(List.of("a", "b"));
    assertThat(MessageText.convert(JAZZY.message("std_msgs/String"), 7)).hasToString("{data=7}");
    assertThat(MessageText.convertField(jog, "velocities", "[1, 2e-1]"))
        .isEqualTo(List.of(1.0, 0.2));
    assertThat(MessageText.convertField(jog, "header.frame_id", " json:{} "))
        .isEqualTo(" json:{} ");
    assertThat(MessageText.convertField(jog, "header.stamp", Duration.ofMillis(1001)))
        .hasToString("{sec=1, nanosec=1000000}");
    assertThat(
            MessageText.convertField(
                JAZZY.message("action_msgs/GoalStatusArray"),
                "status_list.0.status",
                "STATUS_ABORTED"))
        .isEqualTo(6);
    assertThatThrownBy(() -> MessageText.convertField(jog, "velocities", "1;;2"))
        .hasMessageContaining("field \"velocities[1]\"");
  }

  @Test
  void aStringFieldTakesJsonWithoutThePrefixThatSparesItsBraces() {
    MessageLayout text = JAZZY.message("std_msgs/String");

    assertThat(MessageText.convertField(text, "data", "json:{\"a\": 1}")).isEqualTo("{\"a\": 1}");
    assertThat(MessageText.convertField(text, "data", "json: no")).isEqualTo("json: no");
  }

  @Test
  void aRecordHasTheSameJsonAsItsMessage() {
    Message pose = MessageText.parse(JAZZY.message(PoseStamped.TYPE.name()), "1;2;3");

    assertThat(MessageJson.toJson(PoseStamped.TYPE.fromMessage(pose)))
        .isEqualTo(MessageJson.toJson(pose));
    assertThat(MessageJson.toJson(List.of(1, 2, 3), 1)).hasToString("[1,\"... 2 more\"]");
  }

  @Test
  void anyTextGivesAMessageOrAFieldException() {
    String[] pieces = {
      "{", "}", "[", "]", ":", ",", ";", ";", "'", "\"", "\\u", "json:", "poses", "header", "1",
      "0", "map", "nan", "1e99", "null", "/*", " "
    };
    MessageLayout path = JAZZY.message("nav_msgs/Path");
    Random random = new Random(5);
    int read = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, pieces.length).forEach(i -> text.append(pieces[i]));
      try {
        assertThat(MessageText.parse(path, text.toString()).layout()).isSameAs(path);
        read++;
      } catch (FieldException e) {
        assertThat(e.getMessage()).as("%s", text).doesNotContain("\n");
      }
    }
    assertThat(read).isBetween(100, 19_000);
  }
}
