package dev.belay.ros2.node;

import static dev.belay.ros2.internal.ActionProtocol.SEND_GOAL;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The remap rules of one node, with their names qualified. The first rule for a name applies. */
final class RemapTable implements Remapping {
  private final Map<String, String> topics = new HashMap<>();
  private final Map<String, String> services = new HashMap<>();

  RemapTable(NodeName node, List<RemapRule> rules) {
    for (RemapRule rule : rules) {
      if (!rule.match().isEmpty() && rule.appliesTo(node.name())) {
        String from = node.qualify(rule.match());
        String to = node.qualify(rule.replacement());
        if (rule.kind() != RemapRule.Kind.SERVICE) {
          topics.putIfAbsent(from, to);
        }
        if (rule.kind() != RemapRule.Kind.TOPIC) {
          services.putIfAbsent(from, to);
        }
      }
    }
  }

  @Override
  public String apply(Kind kind, String name) {
    return switch (kind) {
      case TOPIC -> topics.getOrDefault(name, name);
      case SERVICE -> services.getOrDefault(name, name);
      case ACTION -> topics.containsKey(name) ? topics.get(name) : followGoalService(name);
    };
  }

  /**
   * Launch files for Humble move an action by remapping its five parts. Here all five follow the
   * goal service, so that a cancel cannot go to another server than its goal.
   */
  private String followGoalService(String action) {
    String service = services.getOrDefault(action + SEND_GOAL, action + SEND_GOAL);
    if (!service.endsWith(SEND_GOAL) || service.equals(SEND_GOAL)) {
      throw new RosArgumentException(
          action + SEND_GOAL + " is remapped to " + service + ", which is not part of an action");
    }
    return service.substring(0, service.length() - SEND_GOAL.length());
  }
}
