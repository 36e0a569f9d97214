package dev.belay.monitor.robot;

import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A topic's newest message. The thread that takes it decodes it, so as not to delay the transport's
 * thread, which also delivers the answers to cancels.
 */
final class LatestMessage {
  private static final Logger LOG = LoggerFactory.getLogger(LatestMessage.class);

  private final AtomicReference<byte @Nullable []> untaken = new AtomicReference<>();
  private final String topic;
  private final MessageLayout layout;
  private final Endpoint subscription;
  private boolean warned;

  LatestMessage(RosContext ros, String name, String type, Qos qos) {
    topic = ros.resolve(Remapping.Kind.TOPIC, name);
    layout = ros.interfaces().message(type);
    subscription =
        FeedSource.of(ros.transport())
            .feed(
                topic, layout, qos, !qos.reliable(), (sender, cdr, superseded) -> untaken.set(cdr));
  }

  /** The newest message, if it has not been taken yet. */
  Optional<Message> take() {
    byte[] cdr = untaken.getAndSet(null);
    try {
      return cdr == null ? Optional.empty() : Optional.of(Cdr.decode(layout, cdr));
    } catch (CdrException e) {
      if (!warned) {
        warned = true;
        LOG.warn("the monitor cannot show {}: {}", topic, e.getMessage());
      }
      return Optional.empty();
    }
  }

  void close() {
    subscription.close();
  }
}
