package dev.belay.ros2.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransportChoiceTest {
  private static final Map<String, String> ZENOH = Map.of("RMW_IMPLEMENTATION", "rmw_zenoh_cpp");

  private record Provider(String name, Optional<String> whyUnavailable)
      implements TransportProvider {
    @Override
    public Transport open(TransportOptions options) {
      throw new AssertionError("choosing opens nothing");
    }
  }

  private static String choice(String reach, Map<String, String> environment) {
    return TransportChoice.of(
        Reach.parse(reach), environment, name -> new Provider(name, Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "graph, '', CYCLONEDDS_URI, fastdds",
    "graph, rmw_cyclonedds_cpp, OTHER, fastdds",
    "graph, rmw_cyclonedds_cpp, CYCLONEDDS_URI, rcl",
    "graph, rmw_cyclonedds_cpp, ROS_SECURITY_ENABLE, rcl",
    "graph, rmw_fastrtps_cpp, CYCLONEDDS_URI, fastdds",
    "graph, rmw_fastrtps_dynamic_cpp, ROS_SECURITY_ENABLE, fastdds",
    "graph, rmw_zenoh_cpp, OTHER, rcl",
    "loopback, rmw_cyclonedds_cpp, CYCLONEDDS_URI, fastdds",
    "loopback, rmw_cyclonedds_cpp, ROS_SECURITY_ENABLE, rcl",
    "isolated=a, rmw_zenoh_cpp, OTHER, fastdds"
  })
  void takesRclOnlyForWhatTheEmbeddedOneCannotHonour(
      String reach, String rmw, String variable, String chosen) {
    assertThat(choice(reach, Map.of("RMW_IMPLEMENTATION", rmw, variable, "true")))
        .isEqualTo(chosen);
  }

  @Test
  void knowsWhenCycloneIsTheInstallationsDefault(@TempDir Path prefix) throws IOException {
    Map<String, String> environment =
        Map.of("AMENT_PREFIX_PATH", prefix.toString(), "CYCLONEDDS_URI", "x");
    Path lib = Files.createDirectory(prefix.resolve("lib"));

    Files.createFile(lib.resolve("librmw_cyclonedds_cpp.so"));
    assertThat(choice("graph", environment)).isEqualTo("rcl");
    Files.createFile(lib.resolve("librmw_fastrtps_cpp.so"));
    assertThat(choice("graph", environment)).isEqualTo("fastdds");
  }

  @Test
  void withoutRclItIsTheEmbeddedOne() {
    assertThat(
            TransportChoice.of(
                new Reach.Graph(), ZENOH, name -> new Provider(name, Optional.of("not built"))))
        .isEqualTo("fastdds");
    assertThat(
            TransportChoice.of(
                new Reach.Graph(),
                ZENOH,
                name -> {
                  throw new TransportException("none");
                }))
        .isEqualTo("fastdds");
  }
}
