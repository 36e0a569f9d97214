package dev.belay.ros2.transport;

import java.util.Map;

/**
 * What a second process needs to reach the same peers as a transport does.
 *
 * @param provider the name of a {@link TransportProvider}
 */
public record Origin(String provider, Reach reach, Map<String, String> environment) {
  public Origin {
    environment = Map.copyOf(environment);
  }

  /** The origin of a transport which this provider opened with these options. */
  public Origin(String provider, TransportOptions options) {
    this(provider, options.reach(), options.environment());
  }

  /** Leaves the environment out, since it may hold secrets. */
  @Override
  public String toString() {
    return "Origin[" + provider + ", " + reach + "]";
  }
}
