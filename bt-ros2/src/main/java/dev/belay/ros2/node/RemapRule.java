package dev.belay.ros2.node;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code -r} argument.
 *
 * @param node the only node name that it applies to, if any
 * @param match empty for a rule that renames or moves the node
 */
record RemapRule(@Nullable String node, Kind kind, String match, String replacement) {
  enum Kind {
    NODE_NAME,
    NAMESPACE,
    TOPIC,
    SERVICE,
    TOPIC_OR_SERVICE
  }

  static final String TOKEN = "[A-Za-z_][A-Za-z0-9_]*+";

  /** A namespace or an enclave. */
  static final String ABSOLUTE_PATH = "/|(/" + TOKEN + ")++";

  private static final Pattern RULE =
      Pattern.compile("(?:(" + TOKEN + "):(?!=|//))?(rostopic://|rosservice://)?(.*?):=(.*)");
  private static final Pattern NAME = Pattern.compile("(~?/)?" + TOKEN + "(/" + TOKEN + ")*+");

  static RemapRule parse(String text) {
    Matcher rule = RULE.matcher(text);
    if (!rule.matches()) {
      throw bad(text, "write it as FROM:=TO");
    }
    String node = rule.group(1);
    String scheme = rule.group(2);
    String match = rule.group(3);
    String replacement = rule.group(4);
    if (scheme == null && (match.equals("__node") || match.equals("__name"))) {
      if (!replacement.matches(TOKEN)) {
        throw bad(text, "a node name has letters, digits and _, with no digit first");
      }
      return new RemapRule(node, Kind.NODE_NAME, "", replacement);
    }
    if (scheme == null && match.equals("__ns")) {
      if (!replacement.matches(ABSOLUTE_PATH)) {
        throw bad(text, "write the namespace like /fleet/robot1");
      }
      return new RemapRule(node, Kind.NAMESPACE, "", replacement);
    }
    if (match.startsWith("__")) {
      throw bad(text, "the special names are __node and __ns");
    }
    for (String name : List.of(match, replacement)) {
      if (!NAME.matcher(name).matches()) {
        throw bad(text, "\"" + name + "\" is not a name such as odom, ~/odom or /robot1/odom");
      }
    }
    Kind kind =
        scheme == null
            ? Kind.TOPIC_OR_SERVICE
            : scheme.equals("rostopic://") ? Kind.TOPIC : Kind.SERVICE;
    return new RemapRule(node, kind, match, replacement);
  }

  private static RosArgumentException bad(String text, String advice) {
    return new RosArgumentException("\"" + text + "\" is not a remap rule: " + advice);
  }

  boolean appliesTo(String nodeName) {
    return node == null || node.equals(nodeName);
  }
}
