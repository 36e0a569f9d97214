package dev.belay.it.ros;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * The ROS 2 and Nav2 that were sourced before the tests started. Only the packages for an arm may
 * be missing.
 */
final class SourcedRos {
  private SourcedRos() {}

  static String prefixPath() {
    return variable("AMENT_PREFIX_PATH");
  }

  static String distro() {
    return variable("ROS_DISTRO");
  }

  static boolean isHumble() {
    return distro().equals("humble");
  }

  /** What tells a process of the installation, and nothing that would change its DDS settings. */
  static Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment
        .keySet()
        .removeIf(name -> !name.matches("AMENT_PREFIX_PATH|ROS_(DISTRO|.*VERSION)"));
    return environment;
  }

  /** The one that {@code belay.rmw} names, or else those of Cyclone and Fast DDS. */
  static List<String> rmws() {
    String chosen = System.getProperty("belay.rmw", "");
    List<String> rmws =
        chosen.isEmpty()
            ? Stream.concat(
                    installed("rmw_cyclonedds_cpp"),
                    installed("rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp").limit(1))
                .toList()
            : installed(chosen).toList();
    if (rmws.isEmpty()) {
      throw missing(chosen.isEmpty() ? "RMW for Cyclone or Fast DDS" : chosen);
    }
    return rmws;
  }

  private static Stream<String> installed(String... rmws) {
    return Stream.of(rmws).filter(rmw -> find("lib/lib" + rmw + ".so").isPresent());
  }

  static Path defaultTree() {
    return require(
        "share/nav2_bt_navigator/behavior_trees/navigate_to_pose_w_replanning_and_recovery.xml");
  }

  static Optional<Path> find(String file) {
    return Stream.of(prefixPath().split(":", -1))
        .map(prefix -> Path.of(prefix, file))
        .filter(Files::exists)
        .findFirst();
  }

  static boolean has(String rosPackage) {
    return find("share/ament_index/resource_index/packages/" + rosPackage).isPresent();
  }

  static void skipWithout(String rosPackage) {
    if (!has(rosPackage)) {
      Assumptions.abort(rosPackage + " is not sourced");
    }
  }

  static Path require(String file) {
    return find(file).orElseThrow(() -> missing(file));
  }

  private static AssertionError missing(String what) {
    return new AssertionError(
        "these tests need ROS 2 and Nav2, and there is no " + what + " in " + prefixPath());
  }

  private static String variable(String name) {
    String value = System.getenv().getOrDefault(name, "");
    if (value.isEmpty()) {
      throw new AssertionError(name + " is not set: source ROS 2 and Nav2 before these tests");
    }
    return value;
  }
}
