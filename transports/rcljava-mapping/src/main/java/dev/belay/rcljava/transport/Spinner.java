package dev.belay.rcljava.transport;

import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that waits on a node, runs listeners and disposes. Disposal from any other thread
 * would free what this one is waiting on.
 */
final class Spinner {
  private static final Logger LOG = LoggerFactory.getLogger(Spinner.class);

  // rcljava has no graph events, so peers are polled: briskly for a while after a change only.
  private static final long BRISK_POLL = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long BRISK_FOR = TimeUnit.SECONDS.toNanos(1);
  private static final long IDLE_POLL = TimeUnit.MILLISECONDS.toNanos(250);

  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);
  private static final int TAKES_PER_TURN = 16;

  private final RclNode node;
  private final Thread thread;
  private final List<RclEndpoint<?>> endpoints = new CopyOnWriteArrayList<>();

  /** Held while the node is woken or freed. It is the innermost lock. */
  private final Object wakeLock = new Object();

  private boolean disposed;
  private volatile boolean closing;
  private volatile long lastChange = System.nanoTime() - BRISK_FOR;
  private long lastPoll = System.nanoTime();

  Spinner(RclNode node) {
    this.node = node;
    thread = Daemons.named("rcljava").newThread(this::run);
  }

  void start() {
    thread.start();
  }

  /** Makes an endpoint's entity, unless the node is being freed, and starts to serve it. */
  synchronized <E extends RclNode.Entity> void add(RclEndpoint<E> endpoint, Supplier<E> entity) {
    if (closing) {
      throw new TransportException("the transport is closed");
    }
    try {
      endpoint.attach(entity.get());
    } catch (RuntimeException e) {
      throw new TransportException(
          "rcljava cannot open " + endpoint.name + ": " + e.getMessage(), e);
    }
    endpoints.add(endpoint);
    wake();
  }

  /** Asks the node something, unless it is being freed. */
  synchronized <T> Optional<T> whileOpen(Supplier<T> question) {
    return closing ? Optional.empty() : Optional.of(question.get());
  }

  void lookSoon() {
    lastChange = System.nanoTime();
    wake();
  }

  void wake() {
    synchronized (wakeLock) {
      if (!disposed) {
        node.wake();
      }
    }
  }

  void close() {
    synchronized (this) {
      closing = true;
    }
    endpoints.forEach(RclEndpoint::close);
    wake();
    if (Thread.currentThread() == thread) {
      return;
    }
    // An interrupt must not cut this short: the caller may free the node next.
    boolean interrupted = false;
    long deadline = System.nanoTime() + CLOSE_LIMIT.toNanos();
    while (thread.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (thread.isAlive()) {
      LOG.warn("A listener is holding up the closing of the rcljava transport");
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    while (!closing) {
      if (!Daemons.attempt(this::turn)) {
        pauseUntil(System.nanoTime() + IDLE_POLL);
      }
    }
    for (RclEndpoint<?> endpoint : endpoints) {
      endpoint.close();
      pauseUntil(endpoint.lingersUntil());
      dispose(endpoint);
    }
    synchronized (wakeLock) {
      disposed = true;
    }
    Daemons.attempt(node::dispose);
  }

  private void turn() {
    Map<RclNode.Inbox, RclEndpoint<?>> owners = new HashMap<>();
    List<RclNode.Inbox> inboxes = new ArrayList<>();
    for (RclEndpoint<?> endpoint : endpoints) {
      if (endpoint.isClosed()) {
        if (System.nanoTime() - endpoint.lingersUntil() >= 0) {
          dispose(endpoint);
        }
      } else if (endpoint.entity() instanceof RclNode.Inbox inbox) {
        inboxes.add(inbox);
        owners.put(inbox, endpoint);
      }
    }
    for (RclNode.Inbox inbox : node.await(inboxes, Duration.ofNanos(untilPoll()))) {
      RclEndpoint<?> owner = owners.get(inbox);
      if (owner != null) {
        Daemons.attempt(() -> drain(owner, inbox));
      }
    }
    if (untilPoll() == 0) {
      lastPoll = System.nanoTime();
      for (RclEndpoint<?> endpoint : endpoints) {
        Daemons.attempt(() -> announcePeers(endpoint));
      }
    }
  }

  private static void drain(RclEndpoint<?> owner, RclNode.Inbox inbox) {
    int taken = 0;
    while (taken < TAKES_PER_TURN && !owner.isClosed() && inbox.take()) {
      taken++;
    }
  }

  private void announcePeers(RclEndpoint<?> endpoint) {
    if (endpoint.announcePeers()) {
      lastChange = System.nanoTime();
    }
  }

  private long untilPoll() {
    long now = System.nanoTime();
    long period = now - lastChange < BRISK_FOR ? BRISK_POLL : IDLE_POLL;
    return Math.max(0, lastPoll + period - now);
  }

  /** Holds this object's lock, since rcl does not make and free one node's entities at once. */
  private synchronized void dispose(RclEndpoint<?> endpoint) {
    endpoints.remove(endpoint);
    Daemons.attempt(endpoint::dispose);
  }

  private static void pauseUntil(long deadline) {
    while (deadline - System.nanoTime() > 0) {
      Thread.interrupted(); // A listener may have left the flag set, which would end every park.
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
  }
}
