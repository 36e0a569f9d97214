package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageType;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.Sample;
import dev.belay.ros2.endpoint.TopicFeed;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A topic, for a node that cannot extend {@link RosTopicCondition} or {@link RosWaitNode}, such as
 * a decorator. Make it in the node's constructor, and use it in hooks. Its subscription ends with
 * the tree.
 *
 * <p>It follows the name port, and the QoS ports of {@link RosPorts} if the node has them. If these
 * hold {@code {keys}}, reading can throw {@link PortException}, {@link IllegalArgumentException} or
 * {@link TransportException}.
 */
public final class TopicReader<T> {
  /** Best effort, so that it hears reliable and best-effort publishers alike; the last 10. */
  public static final Qos ANY_PUBLISHER = new Qos(false, false, 10);

  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);

  private final NodeConfig config;
  private final MessageType<T> type;
  private final TopicFeed.Pool pool;
  private final NamedEndpoint<TopicFeed> topic;
  private final boolean failsByItself;
  private boolean warned;
  private long taken;

  /**
   * Subscribes.
   *
   * @param namePort gives the topic's name; its default stands if the node does not register it
   * @param qos what the QoS ports change
   */
  public TopicReader(NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    this(config, type, namePort, qos, Need.Level.OPTIONAL, /* canWait= */ false);
  }

  TopicReader(
      NodeConfig config,
      MessageType<T> type,
      Input<String> namePort,
      Qos qos,
      Need.Level level,
      boolean canWait) {
    this.config = config;
    this.type = type;
    this.pool = config.treeLocal(TopicFeed.Pool.class, TopicFeed.Pool::new);
    this.topic =
        NamedEndpoint.topic(config, type, namePort, qos, (ros, name) -> open(name, qos, canWait));
    topic.noteNeed(type.name(), level, TopicFeed::look);
    this.failsByItself = level != Need.Level.OPTIONAL;
  }

  private TopicFeed open(String name, Qos usual, boolean canWait) {
    taken = 0;
    return pool.open(config, name, type.name(), RosPorts.qos(config, usual), this, canWait);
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
    Sample sample = feed().last();
    if (sample == null) {
      warnOfMismatch();
      return Optional.empty();
    }
    return sample.isFresh(config.clock().nanos(), maxAge.toNanos())
        ? view(sample)
        : Optional.empty();
  }

  /** The oldest message that this method has not returned yet, among the last {@code depth}. */
  public Optional<T> next() {
    TopicFeed feed = feed();
    for (Sample sample = feed.after(taken); sample != null; sample = feed.after(taken)) {
      taken = sample.number;
      Optional<T> message = view(sample);
      if (message.isPresent()) {
        return message;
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

  /** A node that can do without its topic would otherwise pass over a publisher in silence. */
  private void warnOfMismatch() {
    Optional<String> mismatch = failsByItself || warned ? Optional.empty() : feed().typeMismatch();
    if (mismatch.isPresent()) {
      warned = true;
      LOG.warn("{}: {}: {}", config, FailureReason.TYPE_MISMATCH, mismatch.get());
    }
  }

  TopicFeed feed() {
    TopicFeed feed = topic.get();
    feed.attend();
    return feed;
  }

  private Optional<T> view(Sample sample) {
    TopicFeed feed = topic.get();
    try {
      return Optional.of(feed.view(sample, type));
    } catch (CdrException e) {
      if (!warned) {
        warned = true;
        LOG.warn("{}: passed over a message on {}: {}", config, feed.name, e.getMessage());
      }
      return Optional.empty();
    }
  }
}
