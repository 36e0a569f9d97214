package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Input;
import dev.belay.core.LoadException;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.sim.kit.RosTestBench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Belay's nodes against the palettes that Nav2 ships. */
class PaletteTest {
  /** Read without Belay's own reader, which passes over what it does not know. */
  private static List<Element> palette(Distro distro) throws Exception {
    var document =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(Rig.shipped(distro.id(), "nav2_tree_nodes").toFile());
    return children((Element) document.getElementsByTagName("TreeNodesModel").item(0));
  }

  private static List<Element> children(Element parent) {
    NodeList all = parent.getChildNodes();
    return IntStream.range(0, all.getLength())
        .mapToObj(all::item)
        .filter(Element.class::isInstance)
        .map(Element.class::cast)
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void eachNodeHasNav2sKindPortsAndDefaults(Distro distro) throws Exception {
    NodeRegistry registry = Nav2Nodes.register(new NodeRegistry(), Interfaces.bundled(distro));

    assertThat(palette(distro))
        .hasSizeGreaterThan(50)
        .allSatisfy(
            theirs -> {
              String id = theirs.getAttribute("ID");
              assertThat(registry.find(id)).as(id).isPresent();
              NodeType ours = registry.find(id).orElseThrow();
              assertThat(ours.kind().name()).as(id).isEqualToIgnoringCase(theirs.getTagName());
              children(theirs).forEach(port -> assertHas(ours, port));
            });
  }

  private static void assertHas(NodeType ours, Element theirs) {
    String name = theirs.getAttribute("name");
    String what = ours.id() + "." + name;
    List<Port<?>> ports = ours.ports().stream().filter(port -> port.name().equals(name)).toList();
    if (!theirs.getTagName().equals("output_port")) {
      assertThat(ports).as(what).anyMatch(Input.class::isInstance);
    }
    if (!theirs.getTagName().equals("input_port")) {
      assertThat(ports).as(what).anyMatch(Output.class::isInstance);
    }
    // Where Belay has no default, it comes from a parameter, another port or the distribution.
    Optional<String> usual = ports.get(0).defaultText();
    if (theirs.hasAttribute("default") && usual.isPresent()) {
      assertThat(plain(usual.get())).as(what).isEqualTo(plain(theirs.getAttribute("default")));
    }
  }

  private static String plain(String value) {
    return value.replace("\"", "").replaceFirst("\\.0$", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      HUMBLE | DockRobot dock_id='home' | nav2_msgs/action/DockRobot
      KILTED | FollowObject | nav2_msgs/action/FollowObject
      JAZZY | CheckPoseOccupancy pose='1;0;0' | nav2_msgs/srv/GetCosts
      KILTED | IsWithinPathTrackingBounds tracking_feedback='{f}' | nav2_msgs/msg/TrackingFeedback
      KILTED | FollowPath path='{p}' tracking_feedback='{f}' | nav2_msgs/msg/TrackingFeedback
      JAZZY | RemovePassedGoals output_waypoint_statuses='{s}' | nav2_msgs/msg/WaypointStatus
      HUMBLE | FollowPath path='{p}' progress_checker_id='slow' | has no progress_checker_id
      KILTED | FollowPath path='{p}' path_handler_id='own' | has no path_handler_id
      JAZZY | Spin disable_collision_checks='true' | has no disable_collision_checks
      KILTED | ComputePathToPose goal='1;0;0' viapoints='0;1;0' | has no viapoints
      KILTED | ClearEntireCostmap service_name='c' plugins='voxel' | has no plugins
      JAZZY | IsPathValid path='{p}' max_cost='100' | has no max_cost
      KILTED | ValidatePath path='{p}' layer_name='static' | has no layer_name
      """)
  void whatADistributionLacksIsRefusedAtLoad(Distro distro, String node, String cause) {
    try (var bench = new RosTestBench(distro)) {
      Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
      assertThatThrownBy(() -> bench.tree("<" + node + "/>"))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining(cause);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      NavigateThroughPoses | nav_msgs/Path poses,---,---,int16 number_of_poses_remaining | it has no poses.0.pose or poses.goals.0.pose
      FollowWaypoints | geometry_msgs/PoseStamped[] poses,---,std_msgs/Header[] missed_waypoints,---,uint32 current_waypoint | have no index or waypoint_index
      Spin | string target_yaw,builtin_interfaces/Duration time_allowance,---,---,float32 angular_distance_traveled | target_yaw
      """)
  void aLayoutThatItsNodeCannotUseIsRefusedAtLoad(
      String id, String definition, String cause, @TempDir Path folder) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("action")).resolve(id + ".action"),
        definition.replace(',', '\n'));

    try (var bench =
        new RosTestBench(Interfaces.bundled(Distro.LYRICAL).withPackage("nav2_msgs", folder))) {
      Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
      assertThatThrownBy(() -> bench.tree("<" + id + "/>"))
          .isInstanceOf(LoadException.class)
          .hasMessageContainingAll("cannot use the layout of nav2_msgs/action/" + id, cause);
    }
  }
}
