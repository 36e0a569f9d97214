package dev.belay.ros2.endpoint;

import dev.belay.core.NodeConfig;
import java.util.HashMap;
import java.util.Map;

/** The feeds of one tree, which closes them. Only its nodes' constructors and hooks use this. */
public final class FeedPool implements AutoCloseable {
  private final Map<TopicFeed.Key, TopicFeed> feeds = new HashMap<>();

  /** Subscribes, unless the tree has already. */
  public TopicFeed open(NodeConfig config, TopicFeed.Key key) {
    return feeds.computeIfAbsent(key, absent -> new TopicFeed(config, key));
  }

  /** Ends each subscription that no other reader has. */
  public void release(Object reader) {
    feeds.values().removeIf(feed -> feed.release(reader));
  }

  @Override
  public void close() {
    feeds.values().forEach(TopicFeed::unsubscribe);
    feeds.clear();
  }
}
