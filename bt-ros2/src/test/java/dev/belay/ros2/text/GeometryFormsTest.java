package dev.belay.ros2.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeometryFormsTest {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);
  private static final String SPATIAL = "4;2;0;0;0;0.7;0.7";

  private static List<?> list(String type, String text) {
    var array = new ArrayType(JAZZY.message("geometry_msgs/" + type), false, Integer.MAX_VALUE);
    return (List<?>) MessageText.parseValue(array, text);
  }

  private static Message parse(String type, String text) {
    return MessageText.parse(JAZZY.message(type), text);
  }

  private static String repeat(String element, int count, String separator) {
    return String.join(separator, Collections.nCopies(count, element));
  }

  @ParameterizedTest
  @ValueSource(strings = {";", "; ", " ;", ";\n  "})
  void threePosesWithQuaternionsAreNeverSevenWaypoints(String separator) {
    for (String pose : List.of(SPATIAL, SPATIAL.replace(";", "; "), "1;2;0; 0;0;0;1")) {
      String text = repeat(pose, 3, separator);
      assertThatThrownBy(() -> list("PoseStamped", text))
          .hasMessageContainingAll("21 values", "stamp_ns;frame;x;y;z;qx;qy;qz;qw");
      assertThatThrownBy(() -> parse("nav_msgs/Path", "0;map; " + text))
          .hasMessageContaining("21 values");
    }
  }

  @Test
  void theWritersGroupingSettlesTheReading() {
    assertThat(list("PoseStamped", repeat("0;0;0", 7, "; "))).hasSize(7);
    assertThat(list("PoseStamped", repeat("0; 0; 0", 7, ";\n"))).hasSize(7);
    assertThat(list("Pose", repeat("0;0;0", 7, "; "))).hasSize(7);
    assertThat(list("Pose", repeat(SPATIAL, 3, "; "))).hasSize(3);
    assertThatThrownBy(() -> list("Pose", repeat(SPATIAL, 3, ";")))
        .hasMessageContaining("could be poses of x;y;yaw or of");
  }

  @Test
  void valuesThatHaveOneReadingNeedNoGrouping() {
    assertThat(list("PoseStamped", repeat("4;2;90deg", 7, ";"))).hasSize(7);
    assertThat(list("PoseStamped", "1; 2; 0; 3; 4; 0")).hasSize(2);
    assertThat(list("PoseStamped", "1;2; 0; 3;4; 0")).hasSize(2);
    assertThat(list("PoseStamped", "1;2; 0")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1;2; 3;4; 5;6", "1; 2;\n3; 4;\n5; 6", "1;2;0;1; 3;4;0;1; 5;6;0;1"})
  void aGroupingThatDisagreesIsRefused(String text) {
    for (String type : List.of("PoseStamped", "Pose", "Point")) {
      assertThatThrownBy(() -> list(type, text)).hasMessageContaining("group them otherwise");
    }
  }

  @ParameterizedTest
  @CsvSource({"90deg, 1.5708", "-90 DEG, -1.5708", "90°, 1.5708", "7rad, 7", "+6.2832, 6.2832"})
  void anAngleTakesAUnit(String angle, double radians) {
    assertThat(parse("geometry_msgs/Pose", "0;0;" + angle).getDouble("orientation.z"))
        .isCloseTo(Math.sin(radians / 2), within(1e-4));
    for (String text : List.of("0;0;" + angle, "{theta: '" + angle + "'}")) {
      assertThat(parse("geometry_msgs/Pose2D", text).getDouble("theta"))
          .isCloseTo(radians, within(1e-4));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "geometry_msgs/PoseStamped | 1;2;90 | 90deg",
        "geometry_msgs/Pose | 1;2;-6.4 | -6.4deg",
        "geometry_msgs/Pose2D | {theta: 45} | 45deg",
        "nav2_msgs/Spin_Goal | {target_yaw: -30} | -30deg"
      })
  void aBareAngleThatLooksLikeDegreesIsRefused(String type, String text, String advice) {
    assertThatThrownBy(() -> parse(type, text)).hasMessageContainingAll(advice, "rad if");
  }

  @Test
  void aFieldThatIsNotKnownToBeInRadiansTakesNoUnit() {
    assertThatThrownBy(() -> parse("sensor_msgs/NavSatFix", "{latitude: '48deg'}"))
        .hasMessageContaining("expected float64");
  }
}
