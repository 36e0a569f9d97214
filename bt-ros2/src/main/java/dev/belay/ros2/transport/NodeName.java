package dev.belay.ros2.transport;

/**
 * A ROS 2 node's name.
 *
 * @param namespace {@code /}, or a path such as {@code /fleet/robot1}
 */
public record NodeName(String namespace, String name) {
  private static final String TOKEN = "[A-Za-z_][A-Za-z0-9_]*+";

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

  /** The namespace and the name together, such as {@code /robot1/belay}. */
  @Override
  public String toString() {
    return namespace.equals("/") ? "/" + name : namespace + "/" + name;
  }
}
