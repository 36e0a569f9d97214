package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextSettingsTest {
  private static ContextSettings settings(String rmw, String reach, String asked, String process) {
    Middleware middleware =
        switch (rmw) {
          case "humble" -> new Middleware("rmw_fastrtps_cpp", false);
          default -> new Middleware("rmw_" + rmw + "_cpp", true);
        };
    return ContextSettings.of(
        new TransportOptions(
            NodeName.of("n"),
            Reach.parse(reach),
            Interfaces.bundled(Distro.JAZZY),
            variables(asked)),
        new Installation(variables("same".equals(process) ? asked : process)),
        middleware);
  }

  private static Map<String, String> variables(String text) {
    return text == null
        ? Map.of()
        : Stream.of(text.split(" ", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          zenoh      | graph      |                                                        |                    | OF_PROCESS
          zenoh      | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=SUBNET                   | same               | SUBNET
          cyclonedds | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=OFF                      |                    | OFF
          cyclonedds | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST CYCLONEDDS_URI=x | same             | LOCALHOST
          cyclonedds | graph      | ROS_LOCALHOST_ONLY=1 ROS_AUTOMATIC_DISCOVERY_RANGE=SUBNET |                 | LOCALHOST
          humble     | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST                |                    | LOCALHOST
          fastrtps   | loopback   | ROS_AUTOMATIC_DISCOVERY_RANGE=SUBNET                   | same               | LOCALHOST
          fastrtps   | loopback   | ROS_AUTOMATIC_DISCOVERY_RANGE=OFF                      |                    | OFF
          fastrtps   | isolated=a | ROS_DOMAIN_ID=x                                        | CYCLONEDDS_URI=x   | LOCALHOST
          cyclonedds | loopback   | ROS_LOCALHOST_ONLY=1 CYCLONEDDS_URI=x                  | same               | LOCALHOST
          """)
  void givesRclTheRangeThatWasAskedFor(
      String rmw, String reach, String asked, String process, ContextSettings.Range range) {
    assertThat(settings(rmw, reach, asked, process).range()).isEqualTo(range);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          zenoh      | loopback   |                                         |                        | cannot enforce the reach loopback
          zenoh      | isolated=a |                                         | ROS_LOCALHOST_ONLY=1   | cannot enforce the reach isolated
          zenoh      | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST | same                   | rmw_zenoh_cpp is not known to obey
          cyclonedds | loopback   |                                         | CYCLONEDDS_URI=x       | CYCLONEDDS_URI may name other hosts
          fastrtps   | isolated=a |                                         | ROS_STATIC_PEERS=b     | ROS_STATIC_PEERS may name other hosts
          fastrtps   | graph      | ROS_LOCALHOST_ONLY=1                    | ROS_DISCOVERY_SERVER=b | cannot enforce ROS_LOCALHOST_ONLY=1
          fastrtps   | graph      |                                         | ROS_STATIC_PEERS=b     | cannot use ROS_STATIC_PEERS=
          fastrtps   | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=OFF       | ROS_LOCALHOST_ONLY=1   | was started with ROS_LOCALHOST_ONLY=1
          humble     | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=OFF       | same                   | has no such range
          humble     | graph      | ROS_STATIC_PEERS=b                      | same                   | has no static peers
          cyclonedds | graph      | CYCLONEDDS_URI=x                        |                        | cannot use CYCLONEDDS_URI=x
          cyclonedds | graph      | RMW_IMPLEMENTATION=rmw_zenoh_cpp        |                        | runs on rmw_cyclonedds_cpp
          cyclonedds | graph      | ROS_AUTOMATIC_DISCOVERY_RANGE=NEAR      | same                   | which is not SUBNET
          cyclonedds | graph      | ROS_LOCALHOST_ONLY=yes                  | same                   | which is not 1 or 0
          cyclonedds | graph      | ROS_DOMAIN_ID=09                        | same                   | which is not a number
          cyclonedds | graph      | ROS_SECURITY_ENABLE=true                |                        | cannot use ROS_SECURITY_ENABLE=true
          cyclonedds | graph      | ROS_SECURITY_ENABLE=true ROS_SECURITY_ENCLAVE_OVERRIDE=/a | ROS_SECURITY_ENABLE=true ROS_SECURITY_ENCLAVE_OVERRIDE=/b | ENCLAVE_OVERRIDE=/a
          """)
  void refusesWhatItCannotEnforce(
      String rmw, String reach, String asked, String process, String why) {
    assertThatThrownBy(() -> settings(rmw, reach, asked, process))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining(why);
  }

  @Test
  void theDomainAndTheEnclaveAreThoseAskedFor() {
    String asked =
        "ROS_DOMAIN_ID=010 ROS_SECURITY_ENABLE=true ROS_SECURITY_ENCLAVE_OVERRIDE=/robot1";

    assertThat(settings("cyclonedds", "graph", asked, "ROS_DOMAIN_ID=3 ROS_SECURITY_ENABLE=true"))
        .isEqualTo(new ContextSettings(8, ContextSettings.Range.OF_PROCESS, "/robot1", true));
    assertThat(settings("cyclonedds", "isolated=a", asked, null).domain()).isBetween(80, 99);
  }

  @Test
  void eachIsolationKeyHasValidNamesOfItsOwn() {
    assertThat(ContextSettings.namePrefix(new Reach.Isolated("a-b")))
        .matches("/[a-z_][a-z0-9_]+")
        .isNotEqualTo(ContextSettings.namePrefix(new Reach.Isolated("a_b")));
    assertThat(ContextSettings.namePrefix(new Reach.Graph())).isEmpty();
  }

  @Test
  void anRmwThatIsNotCdrIsRefused() {
    assertThat(Middleware.of(List.of("rmw_x", "cdr", "1")))
        .isEqualTo(new Middleware("rmw_x", true));
    assertThatThrownBy(() -> Middleware.of(List.of("rmw_x", "protobuf", "1")))
        .hasMessageContainingAll("rmw_x", "protobuf", "only CDR");
  }
}
