package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.msg.MessageType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.TopicFeed;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A condition on the latest message of a topic.
 *
 * <p>It is RUNNING only until its first message, as {@link FirstAnswer} says. With no message, or
 * one older than {@code max_age}, it gives the {@linkplain #cautiousAnswer cautious answer}. The
 * default {@code max_age} is 5 s, and no limit for a transient-local topic, whose last message
 * holds until the next.
 *
 * @param <T> the message
 */
public abstract class RosTopicCondition<T> extends Leaf {
  /** Register these with the node's own ports. */
  public static final List<Port<?>> PORTS =
      List.of(
          RosPorts.TOPIC_NAME,
          RosPorts.DISCOVERY_TIMEOUT,
          RosPorts.MAX_AGE,
          RosPorts.RELIABILITY,
          RosPorts.DURABILITY,
          RosPorts.DEPTH,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private static final Duration USUAL_MAX_AGE = Duration.ofSeconds(5);

  private final TopicReader<T> reader;
  private final FirstAnswer first;
  private final ErrorPorts errors;
  private String topic = "";

  /** {@code defaultName} is for a tree that gives no {@code topic_name}; if empty, it must. */
  protected RosTopicCondition(NodeConfig config, MessageType<T> type, String defaultName) {
    this(config, type, RosPorts.named(RosPorts.TOPIC_NAME, defaultName), TopicReader.ANY_PUBLISHER);
  }

  /** For a node with a name port or a default QoS of its own. */
  protected RosTopicCondition(
      NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    super(config);
    first = new FirstAnswer(config);
    errors = new ErrorPorts(config);
    boolean canWait =
        RosPorts.isKey(config, RosPorts.DISCOVERY_TIMEOUT)
            || RosPorts.nanos(config, RosPorts.DISCOVERY_TIMEOUT) > 0;
    reader = new TopicReader<>(config, type, namePort, qos, Need.Level.ACTIVE, canWait);
  }

  /** Whether the condition holds. Called on every tick that has a message that is fresh enough. */
  protected abstract boolean test(T message);

  /** Whether the condition holds when the message is missing or stale; false by default. */
  protected boolean cautiousAnswer() {
    return false;
  }

  @Override
  protected final Status tick() {
    TopicFeed feed;
    Duration maxAge;
    Optional<T> message;
    try {
      feed = reader.feed();
      maxAge =
          RosPorts.setting(config(), RosPorts.MAX_AGE)
              .orElse(feed.qos.transientLocal() ? Duration.ZERO : USUAL_MAX_AGE);
      message = reader.latest(maxAge);
    } catch (IllegalArgumentException | PortException | TransportException e) {
      errors.fail(e);
      return Status.of(cautiousAnswer());
    }
    if (!feed.name.equals(topic)) {
      topic = feed.name;
      first.reset();
    }
    if (message.isPresent()) {
      first.arrived();
      errors.clear();
      return Status.of(test(message.get()));
    }
    Optional<String> mismatch = feed.typeMismatch();
    if (mismatch.isPresent()) {
      first.arrived();
      errors.fail(FailureReason.TYPE_MISMATCH, mismatch.get());
      return Status.of(cautiousAnswer());
    }
    if (feed.last() != null) {
      first.found();
    }
    if (feed.isResuming() || first.isAwaited(() -> "the topic " + topic)) {
      feed.wakeOnNext(this::wake);
      return Status.RUNNING;
    }
    if (feed.last() == null) {
      errors.fail(FailureReason.NO_MESSAGE, feed.explainSilence());
    } else {
      errors.fail(
          FailureReason.STALE, topic + " has been silent for over " + maxAge.toMillis() + " ms");
    }
    return Status.of(cautiousAnswer());
  }
}
