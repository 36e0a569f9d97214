package dev.belay.ros2.node;

import dev.belay.core.NodeConfig;
import java.time.Duration;

/**
 * The parameters of Nav2's navigator that apply to a whole tree. Give them to a tree as a service,
 * as {@link RosNode#configure} does. A port that the tree gives wins over them.
 *
 * @param transformTolerance the least time for which a transform is awaited, and stays fresh
 * @param goalReachedTolerance in metres
 */
public record NavigationParameters(
    String globalFrame,
    String robotBaseFrame,
    String odomTopic,
    Duration transformTolerance,
    double goalReachedTolerance) {
  /** Nav2's defaults. */
  public static final NavigationParameters DEFAULTS =
      new NavigationParameters("map", "base_link", "odom", Duration.ofMillis(100), 0.25);

  /** The parameters of a node's tree. */
  public static NavigationParameters of(NodeConfig config) {
    return config.options().service(NavigationParameters.class).orElse(DEFAULTS);
  }
}
