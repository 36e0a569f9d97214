package dev.belay.ros2.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.ros2.transport.NodeName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ParametersTest {
  private static final NodeParameters DEFAULTS =
      new NodeParameters(ofMillis(10), ofMillis(50), ofSeconds(3), false);
  private static final NodeName NODE = new NodeName("/fleet/r1", "belay");

  @TempDir Path folder;

  private static NodeParameters read(String... arguments) {
    return RosArguments.parse(Stream.concat(Stream.of("--ros-args"), Stream.of(arguments)).toList())
        .parameters(NODE, DEFAULTS);
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("p.yaml"), text).toString();
  }

  @Test
  void aFileSetsWhatItHasForThisNode() throws IOException {
    String file =
        file(
            """
            amcl:
              ros__parameters:
                tick_period: 999
                plugins: ["a", b]
                laser: {range: 1.0e+2, model: !!str 5}
            /**:
              ros__parameters:
                use_sim_time: True
                tick_period: 20  # Overridden below.
            fleet:
              r1/belay:
                ros__parameters:
                  tick_period: 25
                  halt_budget: 0
            ---
            empty:
              ros__parameters:
            """);

    assertThat(read("--params-file", file))
        .isEqualTo(new NodeParameters(ofMillis(25), Duration.ZERO, ofSeconds(3), true));
  }

  @ParameterizedTest
  @CsvSource({
    "/**, true", "/**/belay, true", "/fleet/*/belay, true", "/fleet/**, true",
        "fleet/r1/belay, true",
    "/**/r1/**/belay, true", "belay, false", "/*, false", "/*/belay, false", "/fleet/r1, false",
  })
  void nodePatternsMatchAsInRclcpp(String pattern, boolean matches) throws IOException {
    String file = file(pattern + ": {ros__parameters: {use_sim_time: yes}}");
    assertThat(read("--params-file", file).useSimTime()).isEqualTo(matches);
  }

  @Test
  void theNavigatorsSectionGivesNav2sParametersUnlessThisNodeHasItsOwn() throws IOException {
    String file =
        file(
            """
            /**:
              ros__parameters: {robot_base_frame: everybodys, transform_tolerance: 2}
            /fleet/r1/bt_navigator:
              ros__parameters:
                global_frame: world
                robot_base_frame: base_footprint
                odom_topic: /odometry/filtered
                goal_reached_tol: 0.5
                use_sim_time: true
                bt_loop_duration: 20
            /fleet/r1/belay:
              ros__parameters: {goal_reached_tol: 0.1}
            /fleet/r2/bt_navigator:
              ros__parameters: {global_frame: another_robots}
            """);

    NodeParameters read = read("--params-file", file);

    assertThat(read.navigation())
        .isEqualTo(
            new NavigationParameters(
                "world", "base_footprint", "/odometry/filtered", ofSeconds(2), 0.1));
    assertThat(read.useSimTime()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "global_frame:=5, a name",
    "goal_reached_tol:=-0.1, a number from 0",
    "transform_tolerance:=.nan, a number from 0",
    "transform_tolerance:=soon, a number from 0",
    "startup_timeout:=60.0, a whole number of milliseconds"
  })
  void aSenselessValueIsRefused(String assignment, String wanted) {
    assertThatThrownBy(() -> read("-p", assignment))
        .hasMessageContainingAll(assignment.substring(0, assignment.indexOf(':')), wanted);
  }

  @Test
  void startUpCanBeTurnedOff() {
    assertThat(read().startupTimeout()).hasSeconds(60);
    assertThat(read("-p", "startup_timeout:=0").startupTimeout()).isZero();
  }

  @Test
  void theLaterArgumentWins() throws IOException {
    String file = file("/**: {ros__parameters: {tick_period: 20}}");
    assertThat(read("--params-file", file, "-p", "tick_period:=30").tickPeriod()).hasMillis(30);
    assertThat(read("-p", "tick_period:=30", "--params-file", file).tickPeriod()).hasMillis(20);
    assertThat(read("-p", "other:tick_period:=30")).isEqualTo(DEFAULTS);
  }

  @Test
  void aTabIsASpaceExceptAsIndentation() throws IOException {
    String text = "/**:\t\n  ros__parameters:\n    stop_timeout:\t500\t# ms\n    a:\t[1,\t2]\n";
    assertThat(read("--params-file", file(text)).stopTimeout()).hasMillis(500);
  }

  @Test
  void aFileFromWindowsReadsTheSame() throws IOException {
    String text = "/**:\r\n  ros__parameters:\r\n    stop_timeout: 500 # Größe\r\n";
    assertThat(read("--params-file", file("\uFEFF" + text)).stopTimeout()).hasMillis(500);
    Path file = Files.writeString(folder.resolve("wide.yaml"), text, UTF_16);
    assertThat(read("--params-file", file.toString()).stopTimeout()).hasMillis(500);
    Files.writeString(file, text, ISO_8859_1);
    assertThatThrownBy(() -> read("--params-file", file.toString()))
        .hasMessageEndingWith("save it as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /**:%  ros__parameters:%    stop_timeout: 3.0   | p.yaml:3: stop_timeout must be a whole number of milliseconds from 1 to 3600000, not 3.0
          /**:%  ros__parameters:%    tick_period: 0      | p.yaml:3: tick_period must be
          /**:%  ros__parameters:%    tick_period: "10"   | not the text "10"
          /**:%  ros__parameters:%    use_sim_time: 1     | use_sim_time must be true or false
          /**:%  ros__parameters:%    tick_period:        | p.yaml:3: tick_period has no value
          /**:%  ros__parameters:%    tick_period:10      | p.yaml:3: expected "name: value"
          /**:%  ros_parameters:%    tick_period: 10      | p.yaml:3: "tick_period" must stand under ros__parameters (two underscores)
          tick_period: 10                                 | p.yaml:1: "tick_period" must stand under
          ros__parameters:%  tick_period: 10              | p.yaml:1: ros__parameters must stand under a node
          my-node:%  ros__parameters: {}                  | "/my-node" is not a node
          /**:%\tros__parameters: {}                      | p.yaml:2: not valid YAML
          a: &x {ros__parameters: {}}%b: *x               | p.yaml:2: ROS 2 does not allow YAML aliases
          /**: {ros__parameters: {a: [[1]]}}              | a flat list
          /**:%  ros__parameters:%    \u00A0tick_period: 5 | p.yaml:3: replace the no-break space
          - a                                             | expected a node
          """)
  void aFaultIsNamedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> read("--params-file", file(text.replace('%', '\n'))))
        .isInstanceOf(RosArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepNestingAndGreatSizeAreRefused() {
    assertThatThrownBy(() -> read("--params-file", file("{a: ".repeat(100_000))))
        .isInstanceOf(RosArgumentException.class)
        .hasMessageContaining("longer than 1024");
    String huge = "/**:\n  ros__parameters:\n" + ("    a: " + "x".repeat(1000) + "\n").repeat(4000);
    assertThatThrownBy(() -> read("--params-file", file(huge)))
        .isInstanceOf(RosArgumentException.class)
        .hasMessageContaining("exceeds the limit");
  }
}
