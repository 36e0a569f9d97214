package dev.belay.mission.navigator;

import dev.belay.mission.StandardNodes;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.node.RosNode;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The parameters of {@code bt_navigator}, as they are at a configure.
 *
 * @param folders those in which a goal may name a tree
 * @param errorCodeKeys the blackboard's error codes, of which the lowest goes into a result
 * @param libraries the C++ plugins that the parameters name, and that are not Nav2's own
 */
record Settings(
    Map<Kind, Lane> lanes,
    List<Path> folders,
    List<String> errorCodeKeys,
    List<String> libraries,
    boolean alwaysReloads,
    double bondPeriod) {
  private static final Pattern SHARE = Pattern.compile("\\$\\(find-pkg-share\\s+([\\w-]+)\\s*\\)");
  private static final String SHIPPED = "$(find-pkg-share nav2_bt_navigator)/behavior_trees";

  /** Belay has its own timeouts and monitors, and takes the speed from the robot's poses. */
  private static final List<String> WITHOUT_EFFECT =
      List.of(
          "default_server_timeout",
          "default_cancel_timeout",
          "wait_for_service_timeout",
          "action_server_result_timeout",
          "filter_duration",
          "introspection_mode",
          "service_introspection_mode",
          "search_window",
          "enable_groot_monitoring",
          "groot_server_port",
          "bt_log_idle_transitions");

  private static final List<String> USUAL_PREFIXES =
      List.of(
          "assisted_teleop",
          "backup",
          "compute_path",
          "dock_robot",
          "drive_on_heading",
          "follow_object",
          "follow_path",
          "nav_thru_poses",
          "nav_to_pose",
          "spin",
          "undock_robot",
          "wait");

  /** One navigator's default tree, and its keys on the blackboard. */
  record Lane(
      Kind kind,
      String tree,
      String destinationKey,
      String pathKey,
      String statusesKey,
      String trackingKey) {}

  /**
   * Declares and reads them. Throws {@link IllegalArgumentException} for one that cannot be used.
   */
  static Settings read(RosNode node, Interfaces interfaces) {
    node.tolerate(WITHOUT_EFFECT);
    node.tolerate(List.of("bt_loop_duration"));
    Map<Kind, Lane> lanes = new EnumMap<>(Kind.class);
    List<String> usual = Stream.of(Kind.values()).map(kind -> kind.action).toList();
    for (String id : node.declare("navigators", usual, "The actions to serve")) {
      Kind kind = kindOf(node, id);
      node.tolerate(WITHOUT_EFFECT.stream().map(name -> id + "." + name).toList());
      lanes.put(kind, laneOf(node, kind, interfaces));
    }
    List<Path> folders =
        node
            .declare(
                "bt_search_directories",
                List.of(SHIPPED),
                "The folders whose trees a goal may name")
            .stream()
            .filter(folder -> !folder.isBlank())
            .flatMap(folder -> expand(folder, interfaces).stream())
            .map(folder -> Path.of(folder).toAbsolutePath().normalize())
            .toList();
    double bondPeriod = node.declare("bond_heartbeat_period", 0.1, "In seconds; 0 is no bond");
    if (!(bondPeriod <= 0 || (bondPeriod >= 0.001 && bondPeriod <= 3600))) {
      throw new IllegalArgumentException(
          "bond_heartbeat_period must be 0, or from 0.001 to 3600 seconds");
    }
    return new Settings(
        lanes,
        folders,
        errorCodeKeys(node, interfaces),
        node
            .declare("plugin_lib_names", List.<String>of(), "C++ plugins, which Belay cannot load")
            .stream()
            .filter(library -> !library.isBlank() && !library.startsWith("nav2_"))
            .toList(),
        node.declare(
            "always_reload_bt_xml", false, "Whether each goal reads its tree's file again"),
        bondPeriod);
  }

  private static Kind kindOf(RosNode node, String id) {
    String usual =
        Stream.of(Kind.values())
            .filter(kind -> kind.action.equals(id))
            .map(kind -> kind.plugin)
            .findAny()
            .orElse("");
    String plugin = node.declare(id + ".plugin", usual, "The navigator's type");
    return Stream.of(Kind.values())
        .filter(kind -> kind.plugin.equals(plugin.replace("/", "::")))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the navigator %s has the C++ plugin \"%s\", and Belay has only %s and %s"
                        .formatted(id, plugin, Kind.TO_POSE.plugin, Kind.THROUGH_POSES.plugin)));
  }

  private static Lane laneOf(RosNode node, Kind kind, Interfaces interfaces) {
    String given =
        node.declare(
            kind.treeParameter, "", "The tree for a goal that names none; by default Nav2's");
    String tree =
        given.isBlank() ? SHIPPED + "/" + kind.action + "_w_replanning_and_recovery.xml" : given;
    return new Lane(
        kind,
        expand(tree, interfaces)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the package of "
                            + tree
                            + " is not installed: source it, or set "
                            + kind.treeParameter
                            + " to a tree's file")),
        key(node, kind, kind.usualKey),
        key(node, kind, "path"),
        key(node, kind, "waypoint_statuses"),
        key(node, kind, "tracking_feedback"));
  }

  /** Lyrical has these under the navigator's name. */
  private static String key(RosNode node, Kind kind, String usual) {
    String name = usual + "_blackboard_id";
    String common = node.declare(name, usual, "A blackboard key");
    String own = node.declare(kind.action + "." + name, "", "The same, for one navigator");
    return own.isEmpty() ? common : own;
  }

  /** Kilted put the prefixes in place of the names, and gave the navigators codes of their own. */
  private static List<String> errorCodeKeys(RosNode node, Interfaces interfaces) {
    List<String> names =
        node.declare("error_code_names", List.<String>of(), "The blackboard keys of error codes");
    List<String> prefixes =
        node.declare(
            "error_code_name_prefixes", List.<String>of(), "The same, without _error_code");
    if (names.isEmpty() && prefixes.isEmpty()) {
      boolean fromKilted =
          Outcome.codeNamed("UNKNOWN", interfaces.action(Kind.TO_POSE.type).result()) != 0;
      prefixes = fromKilted ? USUAL_PREFIXES : List.of("follow_path", "compute_path");
    }
    return Stream.concat(names.stream(), prefixes.stream().map(prefix -> prefix + "_error_code"))
        .toList();
  }

  /**
   * A launch file does this, but the stock file should work without one. Empty if the package is
   * missing.
   */
  private static Optional<String> expand(String path, Interfaces interfaces) {
    Matcher share = SHARE.matcher(path.strip());
    return share.lookingAt()
        ? StandardNodes.shareFolder(share.group(1), interfaces)
            .map(folder -> folder + path.strip().substring(share.end()))
        : Optional.of(path.strip());
  }
}
