package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.tf.Geometry;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The nodes that work on a path. */
class PathNodesTest {
  private final Scripted scripted = new Scripted();

  /** A path through the points x, y, x, y and so on. */
  private static Path path(double... coordinates) {
    Header map = Header.builder().frameId("map").build();
    return new Path(
        map,
        IntStream.range(0, coordinates.length / 2)
            .mapToObj(i -> new Point(coordinates[2 * i], coordinates[2 * i + 1], 0))
            .map(point -> new PoseStamped(map, new Pose(point, Geometry.heading(0))))
            .toList());
  }

  private Object output(String node, Path input) {
    Tree tree = scripted.tree(node);
    tree.blackboard().set("in", input);
    return tree.tick() == Status.SUCCESS
        ? tree.blackboard().get("out").orElseThrow()
        : Status.FAILURE;
  }

  @Test
  void truncatingStopsShortAndFacesTheOldEnd() {
    String node = "<TruncatePath input_path='{in}' distance='1.2' output_path='{out}'/>";

    assertThat(((Path) output(node, path(0, 0, 1, 0, 2, 0, 2, 1, 2, 2))).poses())
        .hasSize(3)
        .last()
        .returns(new Pose(new Point(2, 0, 0), Geometry.heading(Math.PI / 2)), PoseStamped::pose);
    assertThat(output(node, path(0, 0, 0.1, 0, 0.2, 0))).isEqualTo(path(0, 0, 0.1, 0));
    assertThat(output(node, path())).isEqualTo(path());
  }

  @Test
  void joinsPathsAndPicksPoses() {
    String join =
        "<ConcatenatePaths input_path1='{unset}' input_path2='{in}' output_path='{out}'/>";
    assertThat(output(join, path(1, 1))).isEqualTo(path(1, 1));
    assertThat(output(join.replace("unset", "in"), path(1, 1))).isEqualTo(path(1, 1, 1, 1));
    assertThat(output(join, path())).isEqualTo(Status.FAILURE);

    String pick = "<GetPoseFromPath path='{in}' index='-2' pose='{out}'/>";
    assertThat(output(pick, path(1, 1, 2, 2, 3, 3))).isEqualTo(path(2, 2).poses().get(0));
    assertThat(output(pick, path(1, 1))).isEqualTo(Status.FAILURE);
  }

  @Test
  void onlyAMuchLongerPathToTheSameNearGoalRunsTheChild() {
    Tree tree = scripted.tree("<PathLongerOnApproach path='{in}'>[a RRS]</PathLongerOnApproach>");
    Function<Path, String> tick =
        path -> {
          tree.blackboard().set("in", path);
          return scripted.ticks(tree, 1);
        };

    assertThat(tick.apply(path(-4, 0, 0, 0))).isEqualTo(":S");
    assertThat(tick.apply(path(-4, 0, 0, 9, 0, 0))).as("far from the goal").isEqualTo(":S");
    assertThat(tick.apply(path(-2, 0, 0, 0))).isEqualTo(":S");
    assertThat(tick.apply(path(-2, 0, 0, 9, 0, 0))).isEqualTo("a:R");
    assertThat(tick.apply(path(-2, 0, 0, 0))).as("the detour has gone").isEqualTo("A:S");
    assertThat(tick.apply(path(-2, 0, 0, 9, 1, 0))).as("another goal").isEqualTo(":S");
  }
}
