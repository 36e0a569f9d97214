package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What the transport needs of rcljava. Not for applications.
 *
 * <p>Messages are instances of generated classes. Nothing here guards against use after disposal,
 * which crashes the JVM: the caller sees to that. Only one thread may await, take and dispose.
 */
public interface RclNode {
  /** One of the node's publishers, subscriptions, clients or services. */
  interface Entity {
    /** Labels for what is at the other end. They change when a peer is seen to come or go. */
    Set<String> remotes();

    void dispose();
  }

  /** A publisher. */
  interface Writer extends Entity {
    void publish(Object message);
  }

  /** An entity that receives. */
  interface Inbox extends Entity {
    /** Passes one waiting message to the entity's receiver; false if there is none. */
    boolean take();
  }

  /** A service's client. */
  interface Requester extends Inbox {
    /** Sends a request, and returns the sequence number that its replies will have. */
    long send(Object request);
  }

  NodeName name();

  /**
   * A generated message or service class, with its native library loaded.
   *
   * @throws UnsatisfiedLinkError if that library is missing or broken
   */
  Class<?> generatedClass(String name) throws ClassNotFoundException;

  Writer publisher(Class<?> type, String topic, Qos qos);

  Inbox subscription(Class<?> type, String topic, Qos qos, Consumer<Object> receiver);

  /** The receiver gets each reply with its request's sequence number. */
  Requester client(Class<?> type, String service, Qos qos, BiConsumer<Long, Object> receiver);

  /** The receiver gets each request, and a way to answer it later from any thread. */
  Inbox service(
      Class<?> type, String service, Qos qos, BiConsumer<Object, Consumer<Object>> receiver);

  /**
   * A topic's publisher.
   *
   * @param node its node's full name; empty while that is not known
   */
  record Publication(String topic, String type, String node) {}

  /** The names of the graph's topics, hidden ones too. */
  List<String> topics();

  List<Publication> publications(String topic);

  /** Waits for a message, a {@link #wake} or the timeout. Returns the inboxes that have mail. */
  List<Inbox> await(List<Inbox> inboxes, Duration timeout);

  /** Ends the current {@link #await}, or else the next one. */
  void wake();

  /** Frees the node, after all its entities. */
  void dispose();
}
