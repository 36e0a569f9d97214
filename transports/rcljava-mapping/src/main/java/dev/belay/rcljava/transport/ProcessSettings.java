package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * rcl takes its settings from the process's environment, which Java cannot change. What that
 * environment does not give is refused, since a transport must not reach further than it was told.
 */
final class ProcessSettings {
  private ProcessSettings() {}

  static void check(TransportOptions options, Map<String, String> process) {
    boolean localhostOnly = "1".equals(process.get("ROS_LOCALHOST_ONLY"));
    if (!(options.reach() instanceof Reach.Graph) && !localhostOnly) {
      throw new TransportException(
          "rcljava stays on loopback only if the process is started with ROS_LOCALHOST_ONLY=1");
    }
    if (!(options.reach() instanceof Reach.Isolated)) {
      requireSame("ROS_DOMAIN_ID", "0", options.environment(), process);
      if ("1".equals(options.environment().get("ROS_LOCALHOST_ONLY"))) {
        requireSame("ROS_LOCALHOST_ONLY", "0", options.environment(), process);
      }
      if ("true".equals(options.environment().get("ROS_SECURITY_ENABLE"))) {
        requireSame("ROS_SECURITY_ENABLE", "false", options.environment(), process);
        requireSame("ROS_SECURITY_KEYSTORE", "none", options.environment(), process);
        requireSame("ROS_SECURITY_ENCLAVE_OVERRIDE", "/", options.environment(), process);
      }
    }
    requireMiddleware(process);
  }

  /** rcl has no DDS partitions, so an isolated transport keeps to names that only its key gives. */
  static String namePrefix(Reach reach) {
    if (reach instanceof Reach.Isolated isolated) {
      UUID digest = UUID.nameUUIDFromBytes(isolated.key().getBytes(StandardCharsets.UTF_8));
      return "/_isolated_" + digest.toString().replace("-", "");
    }
    return "";
  }

  private static void requireSame(
      String variable, String unset, Map<String, String> asked, Map<String, String> process) {
    List<String> values =
        Stream.of(asked, process)
            .map(environment -> environment.getOrDefault(variable, ""))
            .map(value -> value.isEmpty() ? unset : value)
            .toList();
    if (!values.get(0).equals(values.get(1))) {
      throw new TransportException(
          "rcljava cannot use %s=%s in a process that was started with %s"
              .formatted(variable, values.get(0), values.get(1)));
    }
  }

  /** As it is loaded, rcl ends the whole process if it cannot find the middleware that is named. */
  private static void requireMiddleware(Map<String, String> process) {
    String rmw = process.getOrDefault("RMW_IMPLEMENTATION", "");
    if (rmw.isEmpty()) {
      return;
    }
    if (Stream.concat(
            Installation.paths(process, "LD_LIBRARY_PATH").stream(),
            Installation.sourced(process).prefixes().stream().map(prefix -> prefix.resolve("lib")))
        .noneMatch(folder -> Files.exists(folder.resolve("lib" + rmw + ".so")))) {
      throw new TransportException(
          "RMW_IMPLEMENTATION is %s, but no sourced prefix has lib%s.so".formatted(rmw, rmw));
    }
  }
}
