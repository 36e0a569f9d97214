package dev.belay.ros2.transport;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses between the embedded transport and rcl. */
final class TransportChoice {
  private static final Logger LOG = LoggerFactory.getLogger(TransportProvider.class);

  private static final String EMBEDDED = "fastdds";
  private static final String RCL = "rcl";
  private static final String CYCLONE = "rmw_cyclonedds_cpp";

  private TransportChoice() {}

  /**
   * Without rcl the choice is the embedded transport, which then refuses what it cannot reach at
   * all.
   */
  static String of(
      Reach reach, Map<String, String> environment, Function<String, TransportProvider> providers) {
    Optional<String> need = need(reach, environment);
    if (need.isEmpty()) {
      return EMBEDDED;
    }
    Optional<String> obstacle;
    try {
      obstacle = providers.apply(RCL).whyUnavailable();
    } catch (TransportException absent) {
      obstacle = Optional.of("belay-transport-rcl is not on the class path");
    }
    if (obstacle.isPresent()) {
      LOG.warn("the embedded transport cannot honour {}, but {}", need.get(), obstacle.get());
      return EMBEDDED;
    }
    LOG.info("using the rcl transport, since the embedded one cannot honour {}", need.get());
    return RCL;
  }

  private static Optional<String> need(Reach reach, Map<String, String> environment) {
    if (reach instanceof Reach.Isolated) {
      return Optional.empty();
    }
    String rmw = environment.getOrDefault("RMW_IMPLEMENTATION", "").strip();
    if (!rmw.matches("|rmw_fastrtps(_dynamic)?_cpp|" + CYCLONE)) {
      return Optional.of("RMW_IMPLEMENTATION=" + rmw);
    }
    boolean security = "true".equals(environment.get("ROS_SECURITY_ENABLE"));
    // Loopback reads no configuration, since that may lead to other hosts.
    boolean configured =
        reach instanceof Reach.Graph && !environment.getOrDefault("CYCLONEDDS_URI", "").isBlank();
    if ((security || configured)
        && (rmw.isEmpty() ? defaultsToCyclone(environment) : rmw.equals(CYCLONE))) {
      return Optional.of(configured ? "CYCLONEDDS_URI" : "security on Cyclone DDS");
    }
    return Optional.empty();
  }

  /** ROS 2 prefers rmw_fastrtps_cpp, and else takes the first RMW by name. */
  private static boolean defaultsToCyclone(Map<String, String> environment) {
    List<String> prefixes =
        List.of(environment.getOrDefault("AMENT_PREFIX_PATH", "").split(":", -1));
    Predicate<String> installed =
        rmw ->
            prefixes.stream()
                .anyMatch(prefix -> Files.exists(Path.of(prefix, "lib", "lib" + rmw + ".so")));
    return installed.test(CYCLONE) && !installed.test("rmw_fastrtps_cpp");
  }
}
