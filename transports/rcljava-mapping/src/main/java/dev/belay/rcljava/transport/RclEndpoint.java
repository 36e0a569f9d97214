package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an entity from being used once it is closed. Any thread may send, under this object's lock;
 * only the spinning thread takes and disposes.
 */
class RclEndpoint<E extends RclNode.Entity> implements Endpoint {
  /** rcljava cannot wait for acknowledgements, so the last message gets this long to arrive. */
  private static final Duration LINGER = Duration.ofMillis(200);

  final String name;
  private final Spinner spinner;
  private final Presence presence;
  private @Nullable E entity;
  private @Nullable Runnable listener;
  private boolean unannounced;
  private volatile boolean closed;
  private long lingersUntil = System.nanoTime();

  RclEndpoint(String name, Spinner spinner, Duration grace) {
    this.name = name;
    this.spinner = spinner;
    this.presence = new Presence(grace);
  }

  /** Called once, before the spinner or a user gets this endpoint. */
  final synchronized void attach(E created) {
    entity = created;
  }

  final synchronized @Nullable E entity() {
    return entity;
  }

  final boolean isClosed() {
    return closed;
  }

  /** The time before which the entity should not be disposed. */
  final synchronized long lingersUntil() {
    return lingersUntil;
  }

  /** Sends something through the entity. */
  final synchronized <T> T send(Function<E, T> action) {
    if (closed || entity == null) {
      throw new TransportException(name + " is closed");
    }
    try {
      return action.apply(entity);
    } catch (RuntimeException e) {
      throw new TransportException("cannot send on " + name + ": " + e.getMessage(), e);
    } finally {
      lingersUntil = System.nanoTime() + LINGER.toNanos();
    }
  }

  @Override
  public final synchronized Set<Peer> peers() {
    if (closed) {
      return Set.of();
    }
    if (look()) {
      spinner.lookSoon();
    }
    return presence.present() ? Set.of(Peer.ANONYMOUS) : Set.of();
  }

  @Override
  public final synchronized void onPeersChanged(Runnable listener) {
    this.listener = listener;
    spinner.lookSoon();
  }

  /** Runs the listener if peers came or went, and returns whether they did. */
  final boolean announcePeers() {
    Runnable due;
    synchronized (this) {
      if (closed || listener == null) {
        return false;
      }
      look();
      if (!unannounced) {
        return false;
      }
      unannounced = false;
      due = listener;
    }
    due.run();
    return true;
  }

  private boolean look() {
    boolean changed = entity != null && presence.observe(entity.remotes(), System.nanoTime());
    unannounced |= changed;
    return changed;
  }

  @Override
  public final void close() {
    closed = true;
    spinner.wake();
  }

  final synchronized void dispose() {
    closed = true;
    E disposed = entity;
    entity = null;
    if (disposed != null) {
      disposed.dispose();
    }
  }
}
