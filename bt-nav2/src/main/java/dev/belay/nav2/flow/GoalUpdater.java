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
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.Transforms;
import java.time.Instant;
import java.util.Optional;

/** Gives its child the goal, or a newer one from a topic. */
public final class GoalUpdater extends Decorator {
  private static final Input<PoseStamped> INPUT =
      Port.input("input_goal", PoseStamped.class, "The mission's goal");
  private static final Output<PoseStamped> OUTPUT =
      Port.output(
          "output_goal", PoseStamped.class, "That goal, or the topic's if its stamp is later");
  private static final Input<String> TOPIC = RosPorts.TOPIC_NAME.withDefault("goal_update");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("GoalUpdater", GoalUpdater::new)
          .withDescription("Replaces the goal with a newer one from a topic")
          .withPorts(INPUT, OUTPUT, TOPIC);

  private final TopicReader<PoseStamped> updates;
  private final Transforms transforms;
  private final PoseAnchor anchor;

  private GoalUpdater(NodeConfig config) {
    super(config);
    updates = new TopicReader<>(config, PoseStamped.TYPE, TOPIC, TopicReader.ANY_PUBLISHER);
    transforms = Transforms.onDemand(config);
    anchor = new PoseAnchor(config, transforms);
  }

  @Override
  protected Status tick() {
    Optional<PoseStamped> input = readOptional(INPUT);
    Optional<PoseStamped> given = input.flatMap(anchor::anchor);
    if (input.isPresent() && given.isEmpty()) {
      return transforms.unanswered();
    }
    Instant givenAt = given.map(GoalUpdater::stamp).orElse(Instant.EPOCH);
    updates
        .latest()
        .filter(update -> stamp(update).isAfter(givenAt))
        .or(() -> given)
        .ifPresent(goal -> write(OUTPUT, goal));
    return tickChild();
  }

  private static Instant stamp(PoseStamped pose) {
    return Geometry.instant(pose.header().stamp());
  }

  @Override
  protected void remember(Memory memory) {}
}
