package dev.belay.ros2.transport;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * One ROS 2 node's topics and services. Actions are built on these, the same way on every
 * transport.
 *
 * <p>Names are fully qualified and already remapped, such as {@code /robot1/odom}. Every method of
 * a transport and of its endpoints is thread-safe, may be called from a listener, and does not wait
 * for the network; only {@link #close} does.
 *
 * <p>Listeners run on the transport's threads with none of its locks held, and must be brief. They
 * receive each sender's messages on one endpoint in order; between endpoints there is no order. A
 * busy endpoint does not starve another. A listener that throws, or a message that cannot be
 * decoded, is logged and stops nothing.
 */
public interface Transport extends AutoCloseable {
  /** The node that this transport appears as. */
  NodeName node();

  /**
   * How the guardian joins this transport's graph. Empty if no other process can, as in memory: a
   * context then has no guardian unless it is given one.
   */
  default Optional<Origin> origin() {
    return Optional.empty();
  }

  /**
   * Advertises a topic.
   *
   * @throws TransportException if the transport is closed or cannot carry the type, as do the other
   *     methods that make an endpoint
   */
  Publisher publisher(String topic, MessageLayout layout, Qos qos);

  /** Subscribes to a topic. The listener gets each message with its sender. */
  Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener);

  /**
   * As {@link #subscribe}, for a listener that may never read most messages. It gets each as CDR,
   * which may not decode.
   *
   * @param mostBytes a longer message is dropped, as early as the transport can
   */
  default Endpoint subscribeEncoded(
      String topic,
      MessageLayout layout,
      Qos qos,
      int mostBytes,
      BiConsumer<Peer, byte[]> listener) {
    return subscribe(
        topic,
        layout,
        qos,
        (peer, message) -> {
          byte[] cdr = Cdr.encode(message);
          if (cdr.length <= mostBytes) {
            listener.accept(peer, cdr);
          }
        });
  }

  /** Makes a client of a service. */
  ServiceClient client(String service, ServiceLayout layout);

  /** Offers a service. */
  Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler);

  /** The rest of the graph, as far as this transport can see it. */
  default RosGraph graph() {
    return RosGraph.UNSEEN;
  }

  /**
   * Gives what was already sent a short, bounded time to reach its peers, then closes every
   * endpoint. Later calls do nothing.
   */
  @Override
  void close();
}
