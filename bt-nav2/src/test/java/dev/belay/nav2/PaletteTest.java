package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Input;
import dev.belay.core.LoadException;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.msg.Distro;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Belay's nodes against the palettes that Nav2 ships. */
class PaletteTest {
  private static final Set<String> LACKING =
      Set.of("ComputeRoute", "ComputeAndTrackRoute", "InitialPoseReceived", "IsStuck");

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private static List<NodeType> palette(String distro) {
    return new NodeRegistry()
        .registerModels(Rig.shipped(distro, "nav2_tree_nodes")).types().stream()
            .filter(type -> !type.isBuiltIn())
            .toList();
  }

  private static List<String> ports(NodeType type) {
    return type.ports().stream()
        .map(port -> (port instanceof Input ? "in " : "out ") + port)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"humble", "jazzy"})
  void eachNodeHasNav2sKindAndPorts(String distro) {
    assertThat(palette(distro))
        .hasSizeGreaterThan(50)
        .filteredOn(theirs -> !LACKING.contains(theirs.id()))
        .allSatisfy(
            theirs -> {
              NodeType ours = rig.bench.registry().find(theirs.id()).orElseThrow();
              assertThat(ours.kind()).isEqualTo(theirs.kind());
              assertThat(ports(ours)).containsAll(ports(theirs));
            });
  }

  @Test
  void aNav2NodeThatBelayLacksIsNamedAsSuch() {
    assertThat(Stream.of("humble", "jazzy", "kilted").flatMap(distro -> palette(distro).stream()))
        .filteredOn(theirs -> rig.bench.registry().find(theirs.id()).isEmpty())
        .extracting(NodeType::id)
        .containsAll(LACKING)
        .allSatisfy(
            id ->
                assertThatThrownBy(() -> rig.bench.tree("<" + id + "/>"))
                    .isInstanceOf(LoadException.class)
                    .hasMessageContaining(id)
                    .hasMessageContaining("a Nav2 node that Belay lacks"));
  }

  @Test
  void aMisspeltNodeStillGetsASuggestion() {
    assertThatThrownBy(() -> rig.bench.tree("<NavigateToPos goal='1;0;0'/>"))
        .hasMessageContaining("NavigateToPose")
        .hasMessageNotContaining("lacks");
  }

  @Test
  void dockingOnHumbleIsRefusedAtLoad() {
    try (var humble = new Rig(Distro.HUMBLE)) {
      assertThatThrownBy(() -> humble.bench.tree("<DockRobot dock_id='home'/>"))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("nav2_msgs/action/DockRobot");
    }
  }
}
