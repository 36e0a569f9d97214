package dev.belay.it.ros;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Nav2's own servers and lifecycle manager, each a plain process. */
final class Nav2 {
  /** A {@code default_server_timeout} that bt_navigator does not miss on a busy machine. */
  static final Duration PATIENT = Duration.ofSeconds(1);

  static final Duration STOCK = Duration.ofMillis(20);

  private static final String WAYPOINT_FOLLOWER = "lib/nav2_waypoint_follower/waypoint_follower";

  private final Map<String, ChildProcess> processes = new LinkedHashMap<>();
  private final List<String> parameters;
  private final Host host;
  private final Base base;
  private final ChildProcess manager;

  /** Which program is the node bt_navigator. */
  enum Navigator {
    NAV2,
    BELAY,
    /** With its live page, on a port that it prints. */
    BELAY_WITH_PAGE
  }

  Nav2(Host host, Base base, Duration serverTimeout) {
    this(
        host, base, Navigator.NAV2, List.of("default_server_timeout:=" + serverTimeout.toMillis()));
  }

  /**
   * Starts the servers, and waits until they are active and the base hears their status.
   *
   * @param parameters for every process, as NAME:=VALUE
   */
  Nav2(Host host, Base base, Navigator navigator, List<String> parameters) {
    this.parameters = parameters.stream().flatMap(parameter -> Stream.of("-p", parameter)).toList();
    this.host = host;
    this.base = base;
    start("nav2_controller", "controller_server");
    start("nav2_planner", "planner_server");
    start("nav2_behaviors", "behavior_server");
    if (navigator == Navigator.BELAY) {
      startBelayAsNavigator();
    } else if (navigator == Navigator.BELAY_WITH_PAGE) {
      start("bt_navigator", List.of(Belay.LAUNCHER, "navigator", "--monitor=0"), List.of());
    } else {
      start("nav2_bt_navigator", "bt_navigator");
    }
    if (hasWaypointFollower()) {
      start("nav2_waypoint_follower", "waypoint_follower");
    }
    String names = "node_names:=" + processes.keySet();
    manager = start("nav2_lifecycle_manager", "lifecycle_manager", "-p", names);
    manager.await("Managed nodes are active");
    Await.until("the base hears every server", () -> base.hears(actions()));
  }

  /** The actions that the servers offer. */
  static List<String> actions() {
    List<String> actions =
        new ArrayList<>(
            List.of(
                "follow_path",
                "compute_path_to_pose",
                "compute_path_through_poses",
                "spin",
                "backup",
                "drive_on_heading",
                "wait",
                "navigate_to_pose",
                "navigate_through_poses"));
    if (hasWaypointFollower()) {
      actions.add("follow_waypoints");
    }
    return actions;
  }

  private static boolean hasWaypointFollower() {
    return SourcedRos.find(WAYPOINT_FOLLOWER).isPresent();
  }

  /** Fails a test whose tree needs the one server that the others can do without. */
  static void requireServersOf(String tree) {
    if (tree.contains("<FollowWaypoints")) {
      SourcedRos.require(WAYPOINT_FOLLOWER);
    }
  }

  private ChildProcess start(String rosPackage, String name, String... arguments) {
    return start(
        name, List.of(SourcedRos.require("lib/" + rosPackage + "/" + name)), List.of(arguments));
  }

  private ChildProcess start(String name, List<Object> command, List<String> arguments) {
    ChildProcess process =
        host.start(
            name,
            command,
            "--ros-args",
            "--params-file",
            BaseProgram.SOURCES.resolve("nav2.yaml"),
            parameters,
            arguments);
    processes.put(name, process);
    return process;
  }

  void startBelayAsNavigator() {
    start("bt_navigator", List.of(Belay.LAUNCHER, "navigator"), List.of());
  }

  ChildProcess navigator() {
    return processes.get("bt_navigator");
  }

  ChildProcess manager() {
    return manager;
  }

  ChildProcess controller() {
    return processes.get("controller_server");
  }

  /** What all the processes have printed. */
  List<String> lines() {
    return processes.values().stream().flatMap(process -> process.lines().stream()).toList();
  }

  /** Deactivates the servers, which stay on the graph. */
  void pause() {
    base.command("pause");
    manager.await("Managed nodes have been paused");
  }

  void resume() {
    base.command("resume");
    manager.await("Managed nodes are active");
  }
}
