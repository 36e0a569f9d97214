package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.msg.MessageType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.TopicFeed;
import dev.belay.ros2.endpoint.Watch;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * An action that waits for a message that comes after it started.
 *
 * @param <T> the message
 */
public abstract class RosWaitNode<T> extends StatefulAction {
  private static final Input<Duration> TIMEOUT =
      Port.input("timeout", Duration.class, "How long to wait; 0 for no limit")
          .withDefault(Duration.ZERO);

  /** Register these with the node's own ports. */
  public static final List<Port<?>> PORTS =
      List.of(
          RosPorts.TOPIC_NAME,
          TIMEOUT,
          RosPorts.RELIABILITY,
          RosPorts.DURABILITY,
          RosPorts.DEPTH,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private final TopicReader<T> reader;
  private final ErrorPorts errors;
  private String topic = "";
  private long timeout;
  private long waited;
  private long lastTick;

  /**
   * Uses {@code defaultName} if the tree gives no {@code topic_name}. If the default is empty, the
   * tree must give a name.
   */
  protected RosWaitNode(NodeConfig config, MessageType<T> type, String defaultName) {
    this(config, type, RosPorts.named(RosPorts.TOPIC_NAME, defaultName), TopicReader.ANY_PUBLISHER);
  }

  /** For a node with a name port or a default QoS of its own. */
  protected RosWaitNode(NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    super(config);
    errors = new ErrorPorts(config);
    var manner = new Watch.Manner(whole -> whole, /* inOrder= */ false, /* canWait= */ true);
    reader = new TopicReader<>(config, type, namePort, qos, Need.Level.FOUND, manner);
  }

  /**
   * Takes each new message in order, up to {@code depth} of them in a tick.
   *
   * @return RUNNING to go on waiting, or the node's result
   */
  protected abstract Status onMessage(T message);

  @Override
  public final boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected final Status onStart() {
    topic = "";
    waited = 0;
    lastTick = config().clock().nanos();
    return onRunning();
  }

  @Override
  protected final Status onRunning() {
    TopicFeed feed;
    try {
      feed = reader.feed();
      if (!feed.name.equals(topic)) {
        topic = feed.name;
        timeout = RosPorts.nanos(config(), TIMEOUT);
        reader.skipToNow();
      }
    } catch (IllegalArgumentException | PortException | TransportException e) {
      return errors.fail(e);
    }
    for (int i = 0; i < feed.qos.depth(); i++) {
      Optional<T> message = reader.next();
      if (message.isEmpty()) {
        break;
      }
      Status status = onMessage(message.get());
      if (status != Status.RUNNING) {
        errors.clear();
        config().showReading(message.get());
        return status;
      }
    }
    Optional<String> mismatch = feed.typeMismatch();
    if (mismatch.isPresent()) {
      return errors.fail(FailureReason.TYPE_MISMATCH, mismatch.get());
    }
    // Summed tick by tick, since simulated time can go back.
    long now = config().clock().nanos();
    waited += Math.max(0, now - lastTick);
    lastTick = now;
    return timeout == 0 || waited < timeout
        ? Status.RUNNING
        : errors.fail(
            FailureReason.NO_MESSAGE, feed.explainSilence() + " in " + RosPorts.millis(timeout));
  }

  @Override
  protected final void onHalted() {}

  /** What came during the pause is skipped, as what came before the start is. */
  @Override
  protected final Status onResume() {
    topic = "";
    lastTick = config().clock().nanos();
    return onRunning();
  }

  @Override
  protected void remember(Memory memory) {
    waited = memory.keep("waited", waited);
  }
}
