package dev.belay.transport.rcl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.msg.Message;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.Announcement.Role;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TypeCheck;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an entity from being used once it is closed. Any thread may send, under this object's lock.
 * Once the endpoint is added to the spinner, only the spinner's thread looks for peers, takes
 * messages and disposes of the entity.
 */
class RclEndpoint implements Endpoint {
  /**
   * rcl cannot wait for a service's acknowledgements, so the entity is kept for this long after its
   * last message.
   */
  private static final Duration LINGER = Duration.ofMillis(200);

  /**
   * rmw_fastrtps calls a service unavailable while a second server is half discovered, and that
   * must not look like the loss of the first.
   */
  private static final Duration SERVER_GRACE = Duration.ofMillis(250);

  /** What the endpoints of one transport share. */
  record Home(RclNode node, RclGraph graph, TypeCheck types, Spinner spinner) {}

  final String name;
  final long entity;
  private final Home home;
  private final @Nullable TypeSupport sent;
  private final @Nullable TypeSupport received;
  private final OtherEnd.Facing facing;
  private final Presence presence;

  private volatile OtherEnd other = new OtherEnd(Set.of(), Optional.empty(), false, List.of());
  private volatile boolean present;
  private volatile @Nullable Runnable listener;
  private volatile boolean closed;
  private volatile long lingersUntil = System.nanoTime();
  private int matched;
  private boolean unannounced;

  /** Whether the graph has changed since the last look. */
  boolean stale;

  /** The peers have this role. See {@link OtherEnd.Facing} for which type support is null. */
  RclEndpoint(
      Home home,
      String name,
      long entity,
      Role peers,
      @Nullable TypeSupport sent,
      @Nullable TypeSupport received) {
    this.home = home;
    this.name = name;
    this.entity = entity;
    this.sent = sent;
    this.received = received;
    facing =
        new OtherEnd.Facing(
            new String(Bridge.name(entity), UTF_8),
            peers,
            sent == null ? null : sent.layout(),
            received == null ? null : received.layout());
    presence = new Presence(peers == Role.SERVER ? SERVER_GRACE : Duration.ZERO);
  }

  final boolean receives() {
    return received != null;
  }

  /** Called with each message that the entity takes. */
  void receive(byte[] cdr, long[] header) {}

  /** Passes on one waiting message; false if there is none. */
  final boolean take() {
    long[] header = new long[Bridge.HEADER_LONGS];
    byte[] cdr = requireNonNull(received).take(entity, header);
    if (cdr != null && (stale || !present)) {
      // The sender may be new, and must be checked and listed before its message is passed on.
      look();
      Daemons.attempt(this::announce);
    }
    if (cdr != null && !other.barred()) {
      receive(cdr, header);
    }
    return cdr != null;
  }

  final synchronized void send(Message message, long[] header) {
    if (closed) {
      throw new TransportException(name + " is closed");
    }
    OtherEnd now = other;
    if (now.barred()) {
      throw new TransportException(now.mismatch().orElseThrow());
    }
    try {
      requireNonNull(sent).send(entity, message, header);
    } catch (TransportException e) {
      throw new TransportException("cannot send on " + name + ": " + e.getMessage(), e);
    }
    lingersUntil = System.nanoTime() + LINGER.toNanos();
  }

  final void look() {
    int count = Bridge.matched(entity);
    if (count != matched) {
      matched = count;
      home.node().forgetAnswers();
    }
    OtherEnd now = facing.look(home.graph(), home.types(), count);
    unannounced |=
        presence.observe(now.remotes(), System.nanoTime())
            || !now.mismatch().equals(other.mismatch());
    other = now;
    present = presence.present();
    stale = false;
  }

  /** Runs the listener if a look has found a change. */
  final void announce() {
    Runnable due = listener;
    if (unannounced && due != null && !closed) {
      unannounced = false;
      due.run();
    }
  }

  final OtherEnd other() {
    return other;
  }

  @Override
  public final Set<Peer> peers() {
    return present && !closed ? Set.of(Peer.ANONYMOUS) : Set.of();
  }

  @Override
  public final void onPeersChanged(Runnable listener) {
    this.listener = listener;
    home.spinner().lookSoon();
  }

  @Override
  public final Optional<String> typeMismatch() {
    return other.mismatch();
  }

  final boolean isClosed() {
    return closed;
  }

  /** The time before which the entity should not be disposed. */
  final long lingersUntil() {
    return lingersUntil;
  }

  @Override
  public final void close() {
    closed = true;
    home.node().wake();
  }

  final synchronized void dispose() {
    closed = true;
    home.node().close(entity);
  }
}
