package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives its child the goal, or a newer one from a topic. */
public final class GoalUpdater extends Decorator {
  private static final Input<PoseStamped> INPUT =
      Port.input("input_goal", PoseStamped.class, "The mission's goal");
  private static final Output<PoseStamped> OUTPUT =
      Port.output(
          "output_goal",
          PoseStamped.class,
          "The input goal, or the goal from the topic if that has a later stamp");
  private static final Input<String> TOPIC = RosPorts.TOPIC_NAME.withDefault("goal_update");

  private static final Input<Goals> INPUTS =
      Port.input("input_goals", Goals.class, "The mission's goals. Needs Kilted or later");
  private static final Output<List<PoseStamped>> OUTPUTS =
      Port.listOutput(
          "output_goals",
          PoseStamped.class,
          "The input goals, or the goals from the topic if those have a later stamp");
  private static final Input<String> LIST_TOPIC =
      Port.input("goals_topic_name", String.class, "The topic for updates of the list of goals")
          .withDefault("goals_update");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("GoalUpdater", GoalUpdater::new)
          .withDescription("Replaces the goal with a newer one from a topic")
          .withPorts(INPUT, OUTPUT, TOPIC, INPUTS, OUTPUTS, LIST_TOPIC);

  private final TopicReader<PoseStamped> updates;
  private final Transforms transforms;
  private final PoseAnchor anchor;
  private final @Nullable TopicReader<Goals> listUpdates;
  private final PoseAnchor listAnchor;
  private final boolean takesEqualStamps;

  private GoalUpdater(NodeConfig config) {
    super(config);
    updates = new TopicReader<>(config, PoseStamped.TYPE, TOPIC, TopicReader.ANY_PUBLISHER);
    transforms = Transforms.onDemand(config);
    anchor = new PoseAnchor(config, transforms);
    listAnchor = new PoseAnchor(config, transforms);
    listUpdates =
        config.isGiven(OUTPUTS)
            ? new TopicReader<>(config, Goals.TYPE, LIST_TOPIC, TopicReader.ANY_PUBLISHER)
            : null;
    takesEqualStamps = Release.of(config).takesEqualStamps();
  }

  @Override
  protected Status tick() {
    Optional<PoseStamped> input = readOptional(INPUT);
    Optional<PoseStamped> given = input.flatMap(anchor::anchor);
    if (input.isPresent() && given.isEmpty()) {
      return transforms.unanswered();
    }
    updates
        .latest()
        .filter(update -> isNewer(update.header(), given.map(PoseStamped::header)))
        .or(() -> given)
        .ifPresent(goal -> write(OUTPUT, goal));
    return listUpdates == null || updateList(listUpdates) ? tickChild() : transforms.unanswered();
  }

  /** False if a transform is missing. */
  private boolean updateList(TopicReader<Goals> topic) {
    Optional<Goals> input = readOptional(INPUTS);
    Optional<List<PoseStamped>> given = input.map(this::posesOf).flatMap(listAnchor::anchor);
    if (input.isPresent() && given.isEmpty()) {
      return false;
    }
    topic
        .latest()
        .filter(
            update ->
                !update.goals().isEmpty() && isNewer(update.header(), input.map(Goals::header)))
        .map(this::posesOf)
        .or(() -> given)
        .ifPresent(goals -> write(OUTPUTS, goals));
    return true;
  }

  private List<PoseStamped> posesOf(Goals goals) {
    return config().converter().convertList(goals, PoseStamped.class);
  }

  /** An update with no stamp is never newer. */
  private boolean isNewer(Header update, Optional<Header> given) {
    Instant at = Geometry.instant(update.stamp());
    Instant givenAt = given.map(header -> Geometry.instant(header.stamp())).orElse(Instant.EPOCH);
    return at.isAfter(givenAt)
        || (takesEqualStamps && at.equals(givenAt) && !at.equals(Instant.EPOCH));
  }

  @Override
  protected void remember(Memory memory) {}
}
