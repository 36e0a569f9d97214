package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.msg.MessageType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.TopicFeed;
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
  private long viewNumber;
  private @Nullable T view;

  /**
   * Subscribes.
   *
   * @param namePort gives the topic's name; its default stands if the node does not register it
   * @param qos what the QoS ports change
   */
  public TopicReader(NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    this(config, type, namePort, qos, Need.Level.OPTIONAL);
  }

  TopicReader(
      NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos, Need.Level level) {
    this.config = config;
    this.type = type;
    this.pool = config.treeLocal(TopicFeed.Pool.class, TopicFeed.Pool::new);
    this.topic =
        NamedEndpoint.topic(config, type, namePort, qos, (ros, name) -> open(ros, name, qos));
    topic.noteNeed(type.name(), level, TopicFeed::look);
    this.failsByItself = level != Need.Level.OPTIONAL;
  }

  private TopicFeed open(RosContext ros, String name, Qos usual) {
    TopicFeed feed = pool.open(ros, name, type.name(), RosPorts.qos(config, usual), config.clock());
    feed.readers.add(this);
    taken = 0;
    view = null;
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
    TopicFeed.Sample sample = feed().last();
    if (sample == null) {
      warnOfMismatch();
      return Optional.empty();
    }
    // The age is negative if simulated time went back, and then the message is from another world.
    long age = config.clock().nanos() - sample.receivedAt();
    boolean stale = !maxAge.isZero() && (age < 0 || age > maxAge.toNanos());
    return stale ? Optional.empty() : Optional.of(view(sample));
  }

  /** The oldest message that this method has not returned yet, among the last {@code depth}. */
  public Optional<T> next() {
    TopicFeed.Sample sample = feed().after(taken);
    if (sample == null) {
      return Optional.empty();
    }
    taken = sample.number();
    return Optional.of(view(sample));
  }

  /** Makes {@link #next} pass over all that has come so far. */
  public void skipToNow() {
    TopicFeed.Sample sample = feed().last();
    taken = sample == null ? 0 : sample.number();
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
    return topic.get();
  }

  String explainSilence() {
    return feed().explainSilence(type.name());
  }

  private T view(TopicFeed.Sample sample) {
    if (view == null || viewNumber != sample.number()) {
      view = type.fromMessage(sample.message());
      viewNumber = sample.number();
    }
    return view;
  }
}
