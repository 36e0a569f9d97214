package dev.belay.ros2.internal;

import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;

/** A transport that knows more of a topic's publishers than {@link Transport} tells. */
public interface FeedSource {
  /** Receives each message as CDR, which may not decode. */
  interface Listener {
    /**
     * Takes a message, whose sender is among the endpoint's peers unless it is gone.
     *
     * @param superseded whether it is a latched publisher's kept message, and a later one will
     *     follow
     */
    void hear(Peer sender, byte[] cdr, boolean superseded);
  }

  /**
   * Subscribes.
   *
   * @param reliableIfOffered makes a best-effort subscription receive reliably from reliable
   *     publishers
   */
  Endpoint feed(
      String topic, MessageLayout layout, Qos qos, boolean reliableIfOffered, Listener listener);

  /** The transport itself, or else what its plain subscriptions can do. */
  static FeedSource of(Transport transport) {
    if (transport instanceof FeedSource source) {
      return source;
    }
    return (topic, layout, qos, reliableIfOffered, listener) ->
        transport.subscribeEncoded(
            topic, layout, qos, Integer.MAX_VALUE, (peer, cdr) -> listener.hear(peer, cdr, false));
  }
}
