package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.nodes.RosServiceCondition;
import dev.belay.ros2.tf.Geometry;
import java.util.List;

/**
 * Asks the planner whether a path is still free. Lyrical has this as an action that nearly always
 * ends within its tick, so under that name too it answers as a condition does.
 */
public final class PathCheck
    extends RosServiceCondition<IsPathValid.Request, IsPathValid.Response> {
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path. A key with no value counts as an invalid path");
  private static final Input<Integer> MAX_COST =
      Port.input(
          "max_cost", Integer.class, "The lowest cost that blocks the path. Needs Kilted or later");
  private static final Input<Integer> OLDER_MAX_COST = MAX_COST.withDefault(253);
  private static final Input<Integer> NEWER_MAX_COST = MAX_COST.withDefault(254);
  private static final Input<Boolean> UNKNOWN_BLOCKS =
      Port.input(
              "consider_unknown_as_obstacle",
              Boolean.class,
              "Whether unknown space blocks the path. Needs Kilted or later")
          .withDefault(false);
  private static final Input<String> LAYER =
      Port.input(
              "layer_name",
              String.class,
              "The layer of the costmap to check. The default is all layers")
          .withDefault("");
  private static final Input<String> FOOTPRINT =
      Port.input(
              "footprint",
              String.class,
              "A footprint to use instead of the robot's, as [[x,y],[x,y],...]")
          .withDefault("");
  private static final Input<Boolean> STOP_AT_FIRST =
      Port.input(
              "stop_at_first_collision", Boolean.class, "Whether one blocked pose ends the check")
          .withDefault(true);
  private static final Input<Double> LOOKAHEAD =
      Port.input("max_lookahead_distance", Double.class, "Metres of path to check; -1 for all")
          .withDefault(-1.0);
  private static final Output<List<PoseStamped>> COLLISIONS =
      Port.listOutput("collision_poses", PoseStamped.class, "The poses that are blocked");
  private static final String DESCRIPTION =
      "Succeeds if the planner says that a path is still free. Fails if it does not answer";

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.condition("IsPathValid", config -> new PathCheck(config, false))
              .withDescription(DESCRIPTION)
              .withPorts(PATH, OLDER_MAX_COST, UNKNOWN_BLOCKS)
              .withPorts(PORTS),
          NodeType.action("ValidatePath", config -> new PathCheck(config, true))
              .withDescription(DESCRIPTION)
              .withPorts(
                  PATH,
                  NEWER_MAX_COST,
                  UNKNOWN_BLOCKS,
                  LAYER,
                  FOOTPRINT,
                  STOP_AT_FIRST,
                  LOOKAHEAD,
                  COLLISIONS)
              .withPorts(PORTS));

  private final Release release;
  private final boolean isNewer;

  private PathCheck(NodeConfig config, boolean isNewer) {
    super(config, IsPathValid.TYPE, "is_path_valid");
    this.isNewer = isNewer;
    release = Release.of(config);
    release.require(config, IsPathValid.TYPE);
  }

  @Override
  protected IsPathValid.Request request() {
    var request =
        IsPathValid.Request.builder()
            .path(readOptional(PATH).orElse(Geometry.NO_PATH))
            .considerUnknownAsObstacle(read(UNKNOWN_BLOCKS));
    Input<Integer> maxCost = isNewer ? NEWER_MAX_COST : OLDER_MAX_COST;
    if (release.hasMaxCost() || !readOptional(maxCost).equals(maxCost.defaultValue())) {
      request.maxCost(read(maxCost));
    }
    if (isNewer) {
      request
          .layerName(read(LAYER))
          .footprint(read(FOOTPRINT))
          .stopAtFirstCollision(read(STOP_AT_FIRST))
          .maxLookaheadDistance(Checks.finite(LOOKAHEAD, read(LOOKAHEAD)));
    }
    return request.build();
  }

  @Override
  protected boolean test(IsPathValid.Request request, IsPathValid.Response response) {
    if (isNewer) {
      List<PoseStamped> poses = request.path().poses();
      write(
          COLLISIONS,
          response.invalidPoseIndices().stream()
              .filter(index -> index >= 0 && index < poses.size())
              .map(poses::get)
              .toList());
    }
    return release.succeeded(response) && response.isValid() && !request().path().poses().isEmpty();
  }
}
