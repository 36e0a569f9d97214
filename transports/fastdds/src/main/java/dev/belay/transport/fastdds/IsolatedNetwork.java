package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.Reach;

/**
 * Where on loopback the transports of one {@link Reach.Isolated} key meet, for another DDS program
 * that is to join them. The partition keeps other programs out. The domain and the group keep the
 * discovery traffic of different keys apart.
 *
 * @param group the multicast address of participant discovery
 */
public record IsolatedNetwork(int domain, String group, String partition) {
  // High enough to be rare on robots, and with all their ports below Linux's ephemeral range.
  private static final int FIRST_DOMAIN = 80;
  private static final int DOMAINS = 20;

  /** The network of a key, the same in every process. */
  public static IsolatedNetwork of(Reach.Isolated reach) {
    int hash = reach.key().hashCode() & Integer.MAX_VALUE;
    int rest = hash / DOMAINS;
    // DDS's own group is 239.255.0.1, and 239.255.255.x belongs to other protocols.
    String group = "239.255." + (1 + rest / 256 % 254) + "." + rest % 256;
    return new IsolatedNetwork(FIRST_DOMAIN + hash % DOMAINS, group, "belay-" + reach.key());
  }
}
