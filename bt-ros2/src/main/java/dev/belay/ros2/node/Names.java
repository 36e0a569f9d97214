package dev.belay.ros2.node;

import dev.belay.ros2.transport.NodeName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Turns the names that a node uses into fully qualified ones, by ROS 2's rules: {@code ~} is the
 * node, a relative name lies in its namespace, and then the first remap rule that matches applies.
 * Every method throws {@link IllegalArgumentException} for what is not a name.
 */
public final class Names {
  /** What is left of DDS's 255 characters after ROS 2's prefixes. */
  private static final int MAX_LENGTH = 247;

  private static final Pattern QUALIFIED = Pattern.compile("(/" + RemapRule.TOKEN + ")++");
  private static final String SEND_GOAL = "/_action/send_goal";

  private final NodeName node;
  private final Map<String, String> topics = new HashMap<>();
  private final Map<String, String> services = new HashMap<>();

  Names(NodeName node, List<RemapRule> rules) {
    this.node = node;
    for (RemapRule rule : rules) {
      if (!rule.match().isEmpty() && rule.appliesTo(node.name())) {
        if (rule.kind() != RemapRule.Kind.SERVICE) {
          topics.putIfAbsent(expand(rule.match()), expand(rule.replacement()));
        }
        if (rule.kind() != RemapRule.Kind.TOPIC) {
          services.putIfAbsent(expand(rule.match()), expand(rule.replacement()));
        }
      }
    }
  }

  /** The names of a node that has no remap rules. */
  public static Names of(NodeName node) {
    return new Names(node, List.of());
  }

  public String topic(String name) {
    String full = expand(name);
    return topics.getOrDefault(full, full);
  }

  public String service(String name) {
    String full = expand(name);
    return services.getOrDefault(full, full);
  }

  /**
   * An action's name. A rule for that name applies, or else one for its {@code _action/send_goal}
   * service, which is how launch files for Humble move an action. Either moves the whole action, so
   * that a cancel cannot go to another server than its goal.
   */
  public String action(String name) {
    String full = expand(name);
    String direct = topics.get(full);
    if (direct != null) {
      return direct;
    }
    String sendGoal = services.getOrDefault(full + SEND_GOAL, full + SEND_GOAL);
    if (!sendGoal.endsWith(SEND_GOAL) || sendGoal.equals(SEND_GOAL)) {
      throw new IllegalArgumentException(
          full + SEND_GOAL + " is remapped to " + sendGoal + ", which is no part of an action");
    }
    return sendGoal.substring(0, sendGoal.length() - SEND_GOAL.length());
  }

  private String expand(String name) {
    String namespace = node.namespace();
    String full =
        name.replace("{node}", node.name())
            .replace("{ns}", namespace)
            .replace("{namespace}", namespace);
    if (full.equals("~") || full.startsWith("~/")) {
      full = node + full.substring(1);
    } else if (!full.startsWith("/")) {
      full = (namespace.equals("/") ? "/" : namespace + "/") + full;
    }
    if (full.length() > MAX_LENGTH) {
      throw new RosArgumentException(
          "the name " + full.substring(0, 40) + "... is longer than " + MAX_LENGTH + " characters");
    }
    if (!QUALIFIED.matcher(full).matches()) {
      throw new RosArgumentException(
          "\""
              + name
              + "\" is not a ROS name: between single slashes, use letters, digits and _, with no"
              + " digit first");
    }
    return full;
  }
}
