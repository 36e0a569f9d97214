package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.msg.CdrException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.Sample;
import dev.belay.ros2.endpoint.TopicFeed;
import dev.belay.ros2.endpoint.Watch;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A condition on the latest message of a topic.
 *
 * <p>It is RUNNING only until its first message, as {@link FirstAnswer} says, and while a suspended
 * subscription resumes. With no message, or one older than {@code max_age}, it gives the
 * {@linkplain #cautiousAnswer cautious answer}. The default {@code max_age} is 5 s, and no limit
 * for a transient-local topic, whose last message holds until the next or until its publisher
 * leaves.
 *
 * <p>While it is ticked in every tick, a message that differs from the last wakes the tree, and the
 * node sees each such change in order, up to {@code depth} of them.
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
          RosPorts.REQUIRE_PUBLISHER,
          RosPorts.RELIABILITY,
          RosPorts.DURABILITY,
          RosPorts.DEPTH,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private static final Duration USUAL_MAX_AGE = Duration.ofSeconds(5);

  private final MessageType<T> type;
  private final TopicReader<T> reader;
  private final FirstAnswer first;
  private final ErrorPorts errors;
  private final Setting<Duration> givenMaxAge;
  private final Setting<Boolean> requiresPublisher;
  private final boolean writesPorts;
  private String topic = "";
  private Status answer = Status.IDLE;

  /**
   * Uses {@code defaultName} if the tree gives no {@code topic_name}. If the default is empty, the
   * tree must give a name.
   */
  protected RosTopicCondition(NodeConfig config, MessageType<T> type, String defaultName) {
    this(config, type, RosPorts.named(RosPorts.TOPIC_NAME, defaultName), TopicReader.ANY_PUBLISHER);
  }

  /** For a node with a name port or a default QoS of its own. */
  protected RosTopicCondition(
      NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    super(config);
    this.type = type;
    first = new FirstAnswer(config);
    errors = new ErrorPorts(config);
    givenMaxAge = new Setting<>(config, RosPorts.MAX_AGE);
    requiresPublisher = new Setting<>(config, RosPorts.REQUIRE_PUBLISHER);
    boolean canWait =
        RosPorts.isKey(config, RosPorts.DISCOVERY_TIMEOUT)
            || RosPorts.nanos(config, RosPorts.DISCOVERY_TIMEOUT) > 0;
    var manner = new Watch.Manner(this::partRead, /* inOrder= */ true, canWait);
    reader = new TopicReader<>(config, type, namePort, qos, Need.Level.ACTIVE, manner);
    writesPorts =
        config.type().ports().stream()
            .anyMatch(port -> port instanceof Output<?> && !PORTS.contains(port));
  }

  /**
   * Whether the condition holds. Called in every tick that has a usable message, and once for each
   * change if several have come since the last.
   */
  protected abstract boolean test(T message);

  /** Whether the condition holds when the message is missing or stale; false by default. */
  protected boolean cautiousAnswer() {
    return false;
  }

  /** What {@link #test} reads of a message. Runs on any thread, from the node's first tick on. */
  Object partRead(Message message) {
    return message;
  }

  @Override
  protected final Status tick() {
    TopicFeed feed;
    long maxAge;
    boolean needsPublisher;
    try {
      feed = reader.feed();
      boolean latched = feed.qos.transientLocal();
      maxAge = givenMaxAge.get().orElse(latched ? Duration.ZERO : USUAL_MAX_AGE).toNanos();
      needsPublisher = latched && requiresPublisher.get().orElseThrow();
    } catch (IllegalArgumentException | PortException | TransportException e) {
      errors.fail(e);
      return Status.of(cautiousAnswer());
    }
    if (!feed.name.equals(topic)) {
      topic = feed.name;
      first.reset();
    }
    Status before = answer;
    // Changes that the tree cannot tell apart are handled in one tick, so that the answer does not
    // lag.
    for (int i = 0; i < feed.qos.depth(); i++) {
      Sample sample = feed.read(reader, maxAge, needsPublisher);
      answer = sample == null ? withoutMessage(feed, maxAge, needsPublisher) : judge(feed, sample);
      if (sample == null || answer != before || writesPorts || sample.equals(feed.last())) {
        break;
      }
    }
    return answer;
  }

  private Status judge(TopicFeed feed, Sample sample) {
    first.arrived();
    T message;
    try {
      message = feed.view(sample, type);
    } catch (CdrException e) {
      return cautious(FailureReason.TYPE_MISMATCH, topic + ": " + e.getMessage());
    }
    errors.clear();
    config().showReading(message);
    return Status.of(test(message));
  }

  private Status withoutMessage(TopicFeed feed, long maxAge, boolean needsPublisher) {
    Optional<String> mismatch = feed.typeMismatch();
    if (mismatch.isPresent()) {
      first.arrived();
      return cautious(FailureReason.TYPE_MISMATCH, mismatch.get());
    }
    if (feed.last() != null) {
      first.found();
    }
    if (feed.isResuming() || first.isAwaited(() -> "the topic " + topic)) {
      return Status.RUNNING;
    }
    if (feed.last() == null) {
      return cautious(FailureReason.NO_MESSAGE, feed.explainSilence());
    }
    return cautious(
        FailureReason.STALE,
        needsPublisher && feed.hasLostPublisher()
            ? "the publisher of the last message on " + topic + " has left"
            : topic + " has been silent for over " + RosPorts.millis(maxAge));
  }

  private Status cautious(FailureReason error, String message) {
    errors.fail(error, message);
    return Status.of(cautiousAnswer());
  }

  @Override
  protected final Status onResume() {
    return tick();
  }
}
