package dev.belay.ros2.transport;

import java.util.Optional;
import java.util.Set;

/** A publisher, subscription, client or server of a {@link Transport}. */
public interface Endpoint extends AutoCloseable {
  /**
   * The peers at the other end now. A server is listed for a client only while both its request and
   * its reply halves are matched.
   */
  Set<Peer> peers();

  /**
   * Sets the listener that runs after a peer came or went. It also runs when that leaves {@link
   * #peers} equal, as with {@link Peer#ANONYMOUS}, if the transport can notice it.
   */
  void onPeersChanged(Runnable listener);

  /**
   * Why nothing is exchanged with a peer under this name: it has another type, or another layout of
   * this one. See {@link TypeCheck#mismatch}. A change is announced like a change of peers.
   */
  default Optional<String> typeMismatch() {
    return Optional.empty();
  }

  /** Withdraws the endpoint. Later calls do nothing. */
  @Override
  void close();
}
