package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageType;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.FeedPool;
import dev.belay.ros2.endpoint.Sample;
import dev.belay.ros2.endpoint.TopicFeed;
import dev.belay.ros2.endpoint.Watch;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A topic, for a node that cannot extend {@link RosTopicCondition} or {@link RosWaitNode}, such as
 * a decorator. Make it in the node's constructor, and use it in hooks. Its subscription ends with
 * the tree. A message wakes the tree if it differs from the one that was read in the last tick.
 *
 * <p>It follows the name port, and the QoS ports and {@code require_publisher} of {@link RosPorts}
 * if the node has them. If these hold {@code {keys}}, reading can throw {@link PortException},
 * {@link IllegalArgumentException} or {@link TransportException}.
 */
public final class TopicReader<T> {
  /**
   * Receives from both reliable and best-effort publishers, and keeps the last 10. On the embedded
   * transport it receives reliably from the reliable ones.
   */
  public static final Qos ANY_PUBLISHER = new Qos(false, false, 10);

  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);

  private final NodeConfig config;
  private final MessageType<T> type;
  private final FeedPool pool;
  private final NamedEndpoint<TopicFeed> topic;
  private final boolean failsByItself;
  private final boolean hasPublisherPort;
  private boolean warned;
  private long taken;

  /**
   * Subscribes.
   *
   * @param namePort gives the topic's name; its default is used if the node does not register it
   * @param qos the default QoS, which the QoS ports change
   */
  public TopicReader(NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    this(
        config,
        type,
        namePort,
        qos,
        Need.Level.OPTIONAL,
        new Watch.Manner(whole -> whole, /* inOrder= */ false, /* canWait= */ false));
  }

  TopicReader(
      NodeConfig config,
      MessageType<T> type,
      Input<String> namePort,
      Qos qos,
      Need.Level level,
      Watch.Manner manner) {
    this.config = config;
    this.type = type;
    this.pool = config.treeLocal(FeedPool.class, FeedPool::new);
    this.topic =
        NamedEndpoint.topic(config, type, namePort, qos, (ros, name) -> open(name, qos, manner));
    topic.noteNeed(type.name(), level, TopicFeed::look);
    this.failsByItself = level != Need.Level.OPTIONAL;
    this.hasPublisherPort = RosPorts.isRegistered(config, RosPorts.REQUIRE_PUBLISHER);
  }

  private TopicFeed open(String name, Qos usual, Watch.Manner manner) {
    Qos qos = RosPorts.qos(config, usual);
    boolean leftOpen =
        usual.equals(ANY_PUBLISHER) && RosPorts.setting(config, RosPorts.RELIABILITY).isEmpty();
    TopicFeed feed =
        pool.open(config, new TopicFeed.Key(name, type.name(), qos, leftOpen && !qos.reliable()));
    feed.join(this, config, manner);
    taken = 0;
    return feed;
  }

  /** The last message, however old. */
  public Optional<T> latest() {
    return latest(Duration.ZERO);
  }

  /**
   * The last message, unless it came more than {@code maxAge} of the tree's time ago; 0 is no
   * limit.
   */
  public Optional<T> latest(Duration maxAge) {
    TopicFeed feed = feed();
    boolean needsPublisher =
        hasPublisherPort && feed.qos.transientLocal() && RosPorts.requiresPublisher(config);
    Sample sample = feed.read(this, maxAge.toNanos(), needsPublisher);
    if (sample == null) {
      warnOfMismatch(feed);
      return Optional.empty();
    }
    return Optional.ofNullable(decode(feed, sample));
  }

  /**
   * The oldest message that this method has not returned yet, among the last {@code depth}. Of
   * large messages only those are kept that fit into 4 MB, and the last.
   */
  public Optional<T> next() {
    TopicFeed feed = feed();
    for (Sample sample = feed.after(this, taken);
        sample != null;
        sample = feed.after(this, taken)) {
      taken = sample.number;
      T message = decode(feed, sample);
      if (message != null) {
        return Optional.of(message);
      }
    }
    return Optional.empty();
  }

  /** Makes {@link #next} pass over all that has come so far. */
  public void skipToNow() {
    Sample sample = feed().last();
    taken = sample == null ? 0 : sample.number;
  }

  /** Stops listening, until the next read. The other readers of the topic are not affected. */
  public void close() {
    pool.release(this);
    topic.forget();
  }

  /**
   * A node that can do without its topic would otherwise ignore a publisher of the wrong type with
   * no warning.
   */
  private void warnOfMismatch(TopicFeed feed) {
    if (!failsByItself && !warned) {
      feed.typeMismatch().ifPresent(this::warn);
    }
  }

  private @Nullable T decode(TopicFeed feed, Sample sample) {
    try {
      return feed.view(sample, type);
    } catch (CdrException e) {
      if (!warned) {
        warn(feed.name + ": " + e.getMessage());
      }
      return null;
    }
  }

  private void warn(String mismatch) {
    warned = true;
    LOG.warn("{}: {}: {}", config, FailureReason.TYPE_MISMATCH, mismatch);
  }

  TopicFeed feed() {
    TopicFeed feed = topic.get();
    feed.attend();
    return feed;
  }
}
