package dev.belay.transport.fastdds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ParticipantSettingsTest {
  private static ParticipantSettings settings(Reach reach, String variables) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables.split(" ", -1)) {
      String[] parts = variable.split("=", 2);
      environment.put(parts[0], parts[1]);
    }
    return ParticipantSettings.of(
        new TransportOptions(NodeName.of("test"), reach, RawPeer.INTERFACES, environment));
  }

  private static ParticipantSettings graph(String variables) {
    return settings(new Reach.Graph(), variables);
  }

  @ParameterizedTest
  @CsvSource({"'', 0", "0, 0", "42, 42", "232, 232", "010, 8", "0x10, 16"})
  void theDomainIsReadAsRclReadsIt(String text, String domain) {
    assertThat(graph("ROS_DOMAIN_ID=" + text).get("domain")).containsExactly(domain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ROS_DOMAIN_ID=233                               | ROS_DOMAIN_ID is "233"
          ROS_DOMAIN_ID=-1                                | from 0 to 232
          ROS_DOMAIN_ID=09                                | no leading zero
          ROS_DOMAIN_ID=99999999999999999999              | from 0 to 232
          BELAY_DDS_LEASE_SECONDS=0.5                     | from 1 to 999
          BELAY_DDS_GATHER_MILLIS=11                      | from 0 to 10
          ROS_LOCALHOST_ONLY=true                         | is not 1 or 0
          ROS_AUTOMATIC_DISCOVERY_RANGE=localhost         | SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT
          ROS_STATIC_PEERS=::1                            | no IPv4 address
          RMW_IMPLEMENTATION=rmw_zenoh_cpp                | use the rcl transport
          RMW_IMPLEMENTATION=rmw_connextdds               | use the rcl transport
          FASTRTPS_DEFAULT_PROFILES_FILE=/no/such.xml     | "/no/such.xml"
          ROS_SECURITY_ENABLE=True                        | is not true or false
          ROS_SECURITY_ENABLE=true                        | ROS_SECURITY_KEYSTORE is not set
          ROS_SECURITY_ENABLE=true ROS_SECURITY_STRATEGY=Permissive ROS_SECURITY_KEYSTORE=/k ROS_SECURITY_ENCLAVE_OVERRIDE=/a/b | /k/enclaves/a/b/identity_ca.cert.pem cannot be read
          """)
  void aVariableThatCannotBeHonouredIsAnError(String variables, String message) {
    assertThatThrownBy(() -> graph(variables))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining(message);
  }

  @Test
  void staticPeersAddToMulticastOnASubnetAndReplaceItOnLocalhost() {
    String peers = "ROS_STATIC_PEERS=10.0.0.1;10.0.0.2;";
    assertThat(graph(peers).get("peer")).containsExactly("10.0.0.1", "10.0.0.2", "239.255.0.1");

    ParticipantSettings local = graph(peers + " ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST");
    assertThat(local.get("peer")).containsExactly("10.0.0.1", "10.0.0.2");
    assertThat(local.get("group")).containsExactly("");

    assertThat(graph(peers + " ROS_AUTOMATIC_DISCOVERY_RANGE=SYSTEM_DEFAULT").get("peer"))
        .isEmpty();
    assertThat(graph(peers + " ROS_LOCALHOST_ONLY=1").get("peer")).containsExactly("239.255.0.1");
  }

  @Test
  void anIsolatedTransportIgnoresTheEnvironment() {
    Reach reach = Reach.Isolated.fresh();
    String hostile =
        "ROS_DOMAIN_ID=x RMW_IMPLEMENTATION=rmw_zenoh_cpp ROS_SECURITY_ENABLE=true"
            + " ROS_DISCOVERY_SERVER=10.0.0.1 FASTRTPS_DEFAULT_PROFILES_FILE=/no/such.xml";
    assertThat(settings(reach, hostile).encode()).isEqualTo(settings(reach, "HOME=/").encode());
  }

  @Test
  void aFaultyProfileFileIsAnErrorThatNamesIt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("dds.xml"), "<profiles><participant></profiles>");
    ParticipantSettings settings = settings(Reach.Isolated.fresh(), "HOME=/");
    settings.add("profiles", file.toString());

    assertThatThrownBy(() -> Participant.open(settings, new TypeCheck(RawPeer.INTERFACES)))
        .isInstanceOf(TransportException.class)
        .hasMessageStartingWith("cannot use the Fast DDS profile file " + file + ": ");
  }

  @Test
  void aMissingFastDdsIsNamed() {
    assertThat(
            NativeLibrary.explain(
                "/proc/7/fd/9: libfastrtps.so.2.9: cannot open shared object file: No such file or directory"))
        .startsWith("the native library libfastrtps.so.2.9 is missing: install");
  }
}
