package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.transport.Qos;
import java.util.List;

/** Writes the plugin that a latched topic last named, or else a default. */
public final class Selector extends Leaf {
  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          type("ControllerSelector", "controller"),
          type("PlannerSelector", "planner"),
          type("SmootherSelector", "smoother"),
          type("PathHandlerSelector", "path_handler"),
          type("GoalCheckerSelector", "goal_checker"),
          type("ProgressCheckerSelector", "progress_checker"));

  private final TopicReader<Message> choices;
  private final Input<String> fallback;
  private final Output<String> selected;

  private Selector(
      NodeConfig config, Input<String> topic, Input<String> fallback, Output<String> selected) {
    super(config);
    this.fallback = fallback;
    this.selected = selected;
    choices =
        new TopicReader<>(config, MessageType.dynamic("std_msgs/msg/String"), topic, Qos.LATCHED);
  }

  private static NodeType type(String id, String plugin) {
    String words = plugin.replace('_', ' ');
    Input<String> topic = RosPorts.TOPIC_NAME.withDefault(plugin + "_selector");
    Input<String> fallback =
        Port.input(
            "default_" + plugin, String.class, "The " + words + " until the topic names one");
    Output<String> selected =
        Port.output("selected_" + plugin, String.class, "The " + words + " to use");
    return NodeType.action(id, config -> new Selector(config, topic, fallback, selected))
        .withDescription("Chooses the " + words + " from a topic")
        .withPorts(topic, fallback, selected);
  }

  @Override
  protected Status tick() {
    String choice =
        choices
            .latest()
            .map(message -> message.getString("data"))
            .filter(name -> !name.isEmpty())
            .or(() -> readOptional(fallback))
            .orElse("");
    if (choice.isEmpty()) {
      return Status.FAILURE;
    }
    write(selected, choice);
    return Status.SUCCESS;
  }
}
