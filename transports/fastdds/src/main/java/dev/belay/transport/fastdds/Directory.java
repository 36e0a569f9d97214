package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.ros2.transport.Announcement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readers and writers that discovery has told of, the participant's own too. Thread-safe. */
final class Directory {
  /** The key of a type's hash in an endpoint's user data. */
  static final String HASH_KEY = "typehash=";

  private static final Pattern HASH = Pattern.compile(HASH_KEY + "([^;]*)");

  private final Map<Guid, String> topics = new HashMap<>();
  private final Map<String, Map<Guid, Announcement>> byTopic = new HashMap<>();

  /** Takes an announcement from the bridge, and returns its DDS topic. */
  synchronized String add(Guid endpoint, byte[] details) {
    String[] parts = new String(details, UTF_8).split("\0", 3);
    Matcher hash = HASH.matcher(parts[2]);
    Optional<String> typeHash = hash.find() ? Optional.of(hash.group(1)) : Optional.empty();
    topics.put(endpoint, parts[0]);
    byTopic
        .computeIfAbsent(parts[0], topic -> new LinkedHashMap<>())
        .put(endpoint, DdsTopic.describe(endpoint, parts[0], parts[1], typeHash));
    return parts[0];
  }

  /** Returns the endpoint's DDS topic, if it was known. */
  synchronized @Nullable String remove(Guid endpoint) {
    String topic = topics.remove(endpoint);
    if (topic != null) {
      Map<Guid, Announcement> left = requireNonNull(byTopic.get(topic));
      left.remove(endpoint);
      if (left.isEmpty()) {
        byTopic.remove(topic);
      }
    }
    return topic;
  }

  /** The readers, or else the writers, of a DDS topic. */
  synchronized Map<Guid, Announcement> on(String topic, boolean readers) {
    Map<Guid, Announcement> found = new LinkedHashMap<>(byTopic.getOrDefault(topic, Map.of()));
    found.keySet().removeIf(endpoint -> endpoint.isReader() != readers);
    return found;
  }

  synchronized boolean has(Guid endpoint) {
    return topics.containsKey(endpoint);
  }

  synchronized List<Announcement> all() {
    return byTopic.values().stream().flatMap(ends -> ends.values().stream()).toList();
  }
}
