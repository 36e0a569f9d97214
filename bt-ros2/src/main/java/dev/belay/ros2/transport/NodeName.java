package dev.belay.ros2.transport;

import java.util.regex.Pattern;

/**
 * A ROS 2 node's name.
 *
 * @param namespace {@code /}, or a path such as {@code /fleet/robot1}
 */
public record NodeName(String namespace, String name) {
  private static final String TOKEN = "[A-Za-z_][A-Za-z0-9_]*+";
  private static final Pattern FULL_NAME = Pattern.compile("(/" + TOKEN + ")++");

  /** rmw's limit: DDS's 255, less 8 for prefixes. */
  private static final int LONGEST_NAME = 247;

  public NodeName {
    if (!name.matches(TOKEN)) {
      throw new IllegalArgumentException(
          "\"" + name + "\" is not a node name: use letters, digits and _, with no digit first");
    }
    if (!namespace.matches("/|(/" + TOKEN + ")++")) {
      throw new IllegalArgumentException(
          "\"" + namespace + "\" is not a namespace: write it like /fleet/robot1");
    }
  }

  /** A node in the root namespace. */
  public static NodeName of(String name) {
    return new NodeName("/", name);
  }

  /**
   * Qualifies a topic, service or action name as rcl does: {@code /a} stays, {@code a} goes under
   * the namespace, and {@code ~/a} under the node.
   *
   * @throws IllegalArgumentException if it is no valid name
   */
  public String qualify(String name) {
    String full;
    if (name.equals("~") || name.startsWith("~/")) {
      full = this + name.substring(1);
    } else if (name.startsWith("/")) {
      full = name;
    } else {
      full = (namespace.equals("/") ? "/" : namespace + "/") + name;
    }
    if (full.length() > LONGEST_NAME) {
      throw new IllegalArgumentException("a ROS name has at most " + LONGEST_NAME + " characters");
    }
    if (!FULL_NAME.matcher(full).matches()) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" is not a ROS name: use letters, digits and _ between single slashes, with no digit first");
    }
    return full;
  }

  /** The namespace and the name together, such as {@code /robot1/belay}. */
  @Override
  public String toString() {
    return namespace.equals("/") ? "/" + name : namespace + "/" + name;
  }
}
