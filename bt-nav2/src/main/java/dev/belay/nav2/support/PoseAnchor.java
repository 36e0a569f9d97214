package dev.belay.nav2.support;

import dev.belay.core.Blackboard;
import dev.belay.core.NodeConfig;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Converts goals from a frame that moves with the robot, such as {@code base_link}, to a fixed
 * frame. A tree reads its goal again and again, and such a goal would move on with the robot.
 *
 * <p>The mission's {@code goal} or {@code goals} are moved into the global frame once, on the
 * blackboard, as Nav2's navigator does. Any other goal keeps its converted pose for as long as the
 * tree drives, so that a loop can still repeat a relative step.
 */
public final class PoseAnchor {
  private final NodeConfig config;
  private final Transforms transforms;
  private List<PoseStamped> given = List.of();
  private List<PoseStamped> anchored = List.of();

  public PoseAnchor(NodeConfig config, Transforms transforms) {
    this.config = config;
    this.transforms = transforms;
  }

  /** Empty while a transform is missing. */
  public Optional<PoseStamped> anchor(PoseStamped goal) {
    return anchor(List.of(goal)).map(goals -> goals.get(0));
  }

  /** Empty while a transform is missing. */
  public Optional<List<PoseStamped>> anchor(List<PoseStamped> goals) {
    if (goals.stream().allMatch(goal -> isFixed(config, goal.header()))) {
      return Optional.of(goals);
    }
    if (!goals.equals(given) || !isDriving()) {
      List<PoseStamped> moved = goals.stream().flatMap(goal -> fix(goal).stream()).toList();
      if (moved.size() < goals.size()) {
        return Optional.empty();
      }
      given = goals;
      anchored = moved;
    }
    replaceMissionGoal();
    return Optional.of(anchored);
  }

  /**
   * {@code map} and {@code odom} stand still by REP 105, even where neither is the global frame.
   */
  public static boolean isFixed(NodeConfig config, Header header) {
    String frame = header.frameId();
    return frame.equals(Transforms.globalFrame(config)) || frame.matches("|(.*/)?(map|odom)");
  }

  private Optional<PoseStamped> fix(PoseStamped goal) {
    if (isFixed(config, goal.header())) {
      return Optional.of(goal);
    }
    var header = new Header(goal.header().stamp(), Transforms.globalFrame(config));
    return transforms
        .find(goal.header().frameId(), header.frameId())
        .map(frame -> new PoseStamped(header, Geometry.compose(frame, goal.pose())));
  }

  private boolean isDriving() {
    return config.service(RosContext.class).liveGoals().stream()
        .anyMatch(
            goal ->
                goal.options().movesRobot()
                    && goal.stopProgress().isEmpty()
                    && goal.options().sender() instanceof NodeSender sender
                    && sender.node().config().tree().equals(config.tree()));
  }

  private void replaceMissionGoal() {
    Blackboard mission = config.tree().blackboard();
    if (holdsGiven(() -> mission.get("goal", PoseStamped.class).map(List::of))) {
      mission.set("goal", anchored.get(0));
    }
    if (holdsGiven(() -> mission.getList("goals", PoseStamped.class))) {
      mission.set("goals", anchored);
    }
  }

  private boolean holdsGiven(Supplier<Optional<List<PoseStamped>>> entry) {
    try {
      return entry.get().equals(Optional.of(given));
    } catch (IllegalArgumentException somethingElse) {
      return false;
    }
  }
}
