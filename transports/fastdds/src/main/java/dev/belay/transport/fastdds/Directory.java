package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.ros2.transport.Announcement;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readers and writers that discovery has reported, the participant's own too. Thread-safe. */
final class Directory {
  /** The key of a type's hash in an endpoint's user data. */
  static final String HASH_KEY = "typehash=";

  private static final Pattern HASH = Pattern.compile(HASH_KEY + "([^;]*)");
  private static final Pattern ADDRESS = Pattern.compile("([0-9.]+):([0-9]+)");

  /** What DDS says of an endpoint, beyond what ROS does. */
  record Details(String topic, boolean reliable, List<InetSocketAddress> addresses) {
    /** Every address must be ours, since two hosts can both have one such as Docker's bridge. */
    boolean isOnThisHost() {
      return !addresses.isEmpty()
          && addresses.stream().map(InetSocketAddress::getAddress).allMatch(Details::isOurs);
    }

    private static boolean isOurs(InetAddress address) {
      try {
        return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
      } catch (IOException e) {
        return false;
      }
    }
  }

  private final Map<Guid, Details> details = new HashMap<>();
  private final Map<String, Map<Guid, Announcement>> byTopic = new HashMap<>();

  /** Takes an announcement from the bridge, and returns its DDS topic. */
  synchronized String add(Guid endpoint, byte[] announcement) {
    String[] parts = new String(announcement, UTF_8).split("\0", 5);
    Matcher hash = HASH.matcher(parts[4]);
    Optional<String> typeHash = hash.find() ? Optional.of(hash.group(1)) : Optional.empty();
    details.put(endpoint, new Details(parts[0], !parts[2].isEmpty(), addresses(parts[3])));
    byTopic
        .computeIfAbsent(parts[0], topic -> new LinkedHashMap<>())
        .put(endpoint, DdsTopic.describe(endpoint, parts[0], parts[1], typeHash));
    return parts[0];
  }

  static List<InetSocketAddress> addresses(String list) {
    return ADDRESS
        .matcher(list)
        .results()
        .map(found -> new InetSocketAddress(found.group(1), Integer.parseInt(found.group(2))))
        .toList();
  }

  /** Returns the endpoint's DDS topic, if it was known. */
  synchronized @Nullable String remove(Guid endpoint) {
    Details known = details.remove(endpoint);
    if (known == null) {
      return null;
    }
    Map<Guid, Announcement> left = requireNonNull(byTopic.get(known.topic));
    left.remove(endpoint);
    if (left.isEmpty()) {
      byTopic.remove(known.topic);
    }
    return known.topic;
  }

  /** Null once the endpoint has left the graph. */
  synchronized @Nullable Details of(Guid endpoint) {
    return details.get(endpoint);
  }

  /** The readers, or else the writers, of a DDS topic. */
  synchronized Map<Guid, Announcement> on(String topic, boolean readers) {
    Map<Guid, Announcement> found = new LinkedHashMap<>(byTopic.getOrDefault(topic, Map.of()));
    found.keySet().removeIf(endpoint -> endpoint.isReader() != readers);
    return found;
  }

  synchronized boolean has(Guid endpoint) {
    return details.containsKey(endpoint);
  }

  synchronized List<Announcement> all() {
    return byTopic.values().stream().flatMap(ends -> ends.values().stream()).toList();
  }
}
