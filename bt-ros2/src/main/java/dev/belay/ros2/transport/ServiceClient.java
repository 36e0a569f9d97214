package dev.belay.ros2.transport;

import dev.belay.msg.Message;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The calling end of a service. Requests and replies can be lost without any error. */
public interface ServiceClient extends Endpoint {
  /** A request whose replies are being listened for. */
  interface Call {
    /** Stops listening and frees the request. Every call must be forgotten, answered or not. */
    void forget();
  }

  /**
   * Sends a request, once, to every matched server. The listener gets each server's reply until the
   * call is forgotten, possibly before this method returns.
   *
   * @throws TransportException if nothing was sent: no server is matched, or {@link #refusal} or
   *     {@link #typeMismatch} applies
   */
  Call call(Message request, BiConsumer<Peer, Message> listener);

  /**
   * Why nothing can be sent although servers are matched, such as a middleware whose request format
   * is unknown. A change is announced like a change of peers.
   */
  default Optional<String> refusal() {
    return Optional.empty();
  }

  /** Whether one process has two servers of this name, which {@link #peers} lists as one. */
  default boolean hasTwinServers() {
    return false;
  }
}
