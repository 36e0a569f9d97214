package dev.belay.ros2.transport;

/**
 * The quality of service of one end of a topic.
 *
 * @param reliable whether lost messages are sent again; a reliable subscriber receives nothing from
 *     best-effort publishers
 * @param transientLocal whether late subscribers get the last messages; such a subscriber receives
 *     nothing from volatile publishers
 * @param depth how many messages are kept
 */
public record Qos(boolean reliable, boolean transientLocal, int depth) {
  /** ROS 2's default: reliable, volatile, the last 10. */
  public static final Qos DEFAULT = new Qos(true, false, 10);

  /** Best effort, the last 5. A subscriber with it receives from every publisher. */
  public static final Qos SENSOR_DATA = new Qos(false, false, 5);

  /** Reliable, and the last message is kept for late subscribers. */
  public static final Qos LATCHED = new Qos(true, true, 1);

  public Qos {
    if (depth < 1) {
      throw new IllegalArgumentException("a QoS depth must be at least 1, not " + depth);
    }
  }
}
