package dev.belay.rcljava.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessSettingsTest {
  private static final Map<String, String> LOCAL = Map.of("ROS_LOCALHOST_ONLY", "1");
  private static final Reach GRAPH = new Reach.Graph();

  private static void check(Reach reach, Map<String, String> asked, Map<String, String> process) {
    ProcessSettings.check(
        new TransportOptions(NodeName.of("n"), reach, Interfaces.bundled(Distro.HUMBLE), asked),
        process);
  }

  @Test
  void neverReachesFurtherThanAsked() {
    assertThatThrownBy(() -> check(new Reach.Loopback(), LOCAL, Map.of()))
        .hasMessageContaining("ROS_LOCALHOST_ONLY=1");
    assertThatThrownBy(() -> check(Reach.Isolated.fresh(), Map.of(), Map.of()))
        .hasMessageContaining("ROS_LOCALHOST_ONLY=1");
    assertThatThrownBy(() -> check(GRAPH, LOCAL, Map.of()))
        .hasMessageContaining("ROS_LOCALHOST_ONLY=1");
    assertThatCode(() -> check(new Reach.Loopback(), Map.of(), LOCAL)).doesNotThrowAnyException();
  }

  @Test
  void neverJoinsAnotherDomainThanAsked() {
    assertThatThrownBy(() -> check(GRAPH, Map.of("ROS_DOMAIN_ID", "7"), Map.of()))
        .hasMessage("rcljava cannot use ROS_DOMAIN_ID=7 in a process that was started with 0");
    assertThatCode(() -> check(GRAPH, Map.of("ROS_DOMAIN_ID", "0"), Map.of("ROS_DOMAIN_ID", "")))
        .doesNotThrowAnyException();
  }

  @Test
  void neverJoinsUnsecuredOrInAnotherEnclaveThanAsked() {
    Map<String, String> secured = Map.of("ROS_SECURITY_ENABLE", "true");
    Map<String, String> inEnclave =
        Map.of("ROS_SECURITY_ENABLE", "true", "ROS_SECURITY_ENCLAVE_OVERRIDE", "/robot1");

    assertThatThrownBy(() -> check(GRAPH, secured, Map.of()))
        .hasMessageContaining("ROS_SECURITY_ENABLE=true");
    assertThatThrownBy(() -> check(GRAPH, inEnclave, secured))
        .hasMessageContaining("ROS_SECURITY_ENCLAVE_OVERRIDE=/robot1");
    assertThatCode(() -> check(GRAPH, inEnclave, inEnclave)).doesNotThrowAnyException();
  }

  @Test
  void theMiddlewareMustBeInstalled(@TempDir Path lib) throws IOException {
    Map<String, String> process =
        Map.of("RMW_IMPLEMENTATION", "rmw_x", "LD_LIBRARY_PATH", lib.toString());

    assertThatThrownBy(() -> check(GRAPH, Map.of(), process)).hasMessageContaining("librmw_x.so");
    Files.createFile(lib.resolve("librmw_x.so"));
    assertThatCode(() -> check(GRAPH, Map.of(), process)).doesNotThrowAnyException();
  }

  @Test
  void eachIsolationKeyHasValidNamesOfItsOwn() {
    assertThat(ProcessSettings.namePrefix(new Reach.Isolated("a-b")))
        .matches("/[a-z_][a-z0-9_]+")
        .isNotEqualTo(ProcessSettings.namePrefix(new Reach.Isolated("a_b")));
    assertThat(ProcessSettings.namePrefix(GRAPH)).isEmpty();
  }
}
