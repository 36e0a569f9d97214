package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.TransportException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What all four kinds of endpoint share: the remote readers and writers that they are matched with.
 */
abstract class DdsEndpoint implements Endpoint {
  private static final Logger LOG = LoggerFactory.getLogger(DdsEndpoint.class);

  /**
   * For both halves of a service. Requests and replies are not superseded by newer ones, so this is
   * far more than any burst; memory is taken only for those that wait.
   */
  static final Qos SERVICE_QOS = new Qos(true, false, 8192);

  /**
   * Fast DDS compares each new reader or writer with all the others, in this process and in every
   * other on the graph. Up to this many, that costs next to nothing.
   */
  private static final int MOST_EAGER_ENTITIES = 512;

  final Participant participant;
  final String name;

  // Guarded by this, as is the state of subclasses.
  final Set<Guid> writers = new HashSet<>();
  final Set<Guid> readers = new HashSet<>();

  /** Those of {@link #readers} that will get what is written now. */
  final Set<Guid> readyReaders = new HashSet<>();

  /**
   * Those of {@link #writers} that know of this endpoint's reader, so that their replies arrive.
   */
  final Set<Guid> readyWriters = new HashSet<>();

  private volatile List<Entity> entities = List.of();
  private volatile Set<Peer> peers = Set.of();
  private volatile Runnable peersChanged = () -> {};
  private final Object opening = new Object();

  /**
   * Hides the peers until the entities are open, since Fast DDS reports a writer's matches before
   * the writer can be used.
   */
  private volatile boolean deferred;

  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicBoolean warned = new AtomicBoolean();

  DdsEndpoint(Participant participant, String name) {
    this.participant = participant;
    this.name = name;
  }

  /** Called with the lock held after the matches changed. Returns the peers. */
  abstract Set<Peer> matchesChanged();

  /** Closes the readers and writers. */
  void release() {
    entities.forEach(Entity::close);
  }

  /** Opens entities in order, or none of them. */
  final void open(String userData, Entity... entities) {
    adopt(entities);
    try {
      for (Entity entity : entities) {
        entity.open(userData);
      }
    } catch (TransportException e) {
      close();
      throw e;
    }
  }

  /**
   * For a client or a subscription. Opens the entities at once or, if the participant already has
   * many, only when the other end appears.
   */
  final void openWhenUseful(String userData, Entity... entities) {
    if (participant.entityCount() < MOST_EAGER_ENTITIES) {
      open(userData, entities);
      return;
    }
    deferred = true;
    adopt(entities);
    var begun = new AtomicBoolean();
    for (Entity entity : entities) {
      entity.whenFaced(
          () -> {
            synchronized (opening) {
              if (isClosed() || begun.getAndSet(true)) {
                return;
              }
              open(userData, entities);
            }
            deferred = false;
            if (!peers().isEmpty()) {
              peersChanged.run();
            }
          });
    }
  }

  private void adopt(Entity... all) {
    entities = List.of(all);
    entities.forEach(entity -> entity.onMismatchChanged(() -> peersChanged.run()));
  }

  final void writerMatched(Guid writer, Participant.Match match) {
    matched(writers, readyWriters, writer, match);
  }

  final void readerMatched(Guid reader, Participant.Match match) {
    matched(readers, readyReaders, reader, match);
  }

  private void matched(Set<Guid> all, Set<Guid> ready, Guid remote, Participant.Match match) {
    if (match == Participant.Match.ENDED) {
      update(
          () -> {
            ready.remove(remote);
            return all.remove(remote);
          });
    } else if (match == Participant.Match.CONFIRMED) {
      update(() -> all.contains(remote) && ready.add(remote));
    } else {
      update(() -> all.add(remote));
    }
  }

  private void update(BooleanSupplier change) {
    synchronized (this) {
      Optional<String> refusalBefore = refusal();
      if (isClosed() || !change.getAsBoolean()) {
        return;
      }
      Set<Peer> before = peers;
      peers = Set.copyOf(matchesChanged());
      if (peers.equals(before) && refusal().equals(refusalBefore)) {
        return;
      }
    }
    peersChanged.run();
  }

  /** See {@link ServiceClient#refusal}. */
  Optional<String> refusal() {
    return Optional.empty();
  }

  static Set<Peer> peersOf(Set<Guid> guids) {
    return guids.stream().map(Guid::peer).collect(Collectors.toCollection(HashSet::new));
  }

  /** The participants with both a writer and a ready reader. */
  final Set<Peer> completePeers() {
    Set<Peer> both = peersOf(writers);
    both.retainAll(peersOf(readyReaders));
    return both;
  }

  /** The message, or null if the payload is not one. */
  final @Nullable Message decode(MessageLayout layout, byte[] payload) {
    try {
      return Cdr.decode(layout, payload);
    } catch (CdrException e) {
      dropped("it is not a " + layout.name() + " as defined here (" + e.getMessage() + ")");
      return null;
    }
  }

  /** Warns the first time only, since the cause may recur a thousand times a second. */
  final void dropped(String reason) {
    if (warned.getAndSet(true)) {
      LOG.debug("Dropped a message on {}: {}", name, reason);
    } else {
      LOG.warn("Dropped a message on {}: {}", name, reason);
    }
  }

  final boolean isClosed() {
    return closed.get() || participant.isClosed();
  }

  final void checkOpen() {
    if (isClosed()) {
      throw new TransportException("cannot send on " + name + ": it is closed");
    }
  }

  @Override
  public final Set<Peer> peers() {
    return isClosed() || deferred ? Set.of() : peers;
  }

  @Override
  public final Optional<String> typeMismatch() {
    return entities.stream().flatMap(entity -> entity.typeMismatch().stream()).findFirst();
  }

  @Override
  public final void onPeersChanged(Runnable listener) {
    peersChanged = listener;
  }

  @Override
  public final void close() {
    synchronized (opening) {
      if (closed.getAndSet(true)) {
        return;
      }
    }
    release();
  }
}
