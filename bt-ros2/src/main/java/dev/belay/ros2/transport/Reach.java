package dev.belay.ros2.transport;

import java.util.UUID;

/** Which other ROS 2 processes a transport can talk to. */
public sealed interface Reach {
  /**
   * Reads {@code graph}, {@code loopback} or {@code isolated=KEY}.
   *
   * @throws IllegalArgumentException if the text is none of them
   */
  static Reach parse(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length == 2 && parts[0].equals("isolated")) {
      return new Isolated(parts[1]);
    }
    return switch (text) {
      case "graph" -> new Graph();
      case "loopback" -> new Loopback();
      default ->
          throw new IllegalArgumentException(
              "give graph, loopback or isolated=KEY, not \"" + text + "\"");
    };
  }

  /** The text that {@link #parse} reads. */
  default String text() {
    if (this instanceof Isolated isolated) {
      return "isolated=" + isolated.key();
    }
    return this instanceof Loopback ? "loopback" : "graph";
  }

  /** Whatever the environment lets any ROS 2 node reach. */
  record Graph() implements Reach {}

  /** The nodes of the environment's domain on this host. No packet leaves loopback. */
  record Loopback() implements Reach {}

  /** Only transports on this host that were given the same key, whatever the environment says. */
  record Isolated(String key) implements Reach {
    public Isolated {
      // A DDS partition name is a pattern, so a wildcard in the key would undo the isolation.
      if (!key.matches("[A-Za-z0-9_-]{1,64}")) {
        throw new IllegalArgumentException(
            "an isolation key is 1 to 64 letters, digits, _ and -, not \"" + key + "\"");
      }
    }

    /** A reach that nothing else has yet. */
    public static Isolated fresh() {
      return new Isolated(UUID.randomUUID().toString());
    }
  }
}
