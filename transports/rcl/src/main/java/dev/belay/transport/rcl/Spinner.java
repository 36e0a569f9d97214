package dev.belay.transport.rcl;

import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

  // A match follows its graph event with no event of its own, and another user of the context may
  // take the event. So an event starts a series of looks, which become less frequent but never end.
  private static final long SHORTEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(2);
  private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(1);

  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);
  private static final int TAKES_PER_TURN = 16;

  private final RclNode node;
  private final Thread thread;
  private final List<RclEndpoint> endpoints = new CopyOnWriteArrayList<>();

  private volatile boolean closing;
  private volatile long lastChange = System.nanoTime();
  private long lastLook = System.nanoTime();
  private long lookTook;

  Spinner(RclNode node) {
    this.node = node;
    thread = Daemons.named("rcl").newThread(this::run);
  }

  void start() {
    thread.start();
  }

  /** Makes an endpoint, unless the node is being freed, and starts to serve it. */
  synchronized <E extends RclEndpoint> E add(Supplier<E> open) {
    if (closing) {
      throw new TransportException("the transport is closed");
    }
    E endpoint = open.get();
    Daemons.attempt(endpoint::look);
    endpoints.add(endpoint);
    lookSoon();
    return endpoint;
  }

  void lookSoon() {
    lastChange = System.nanoTime();
    node.wake();
  }

  void close() {
    synchronized (this) {
      closing = true;
    }
    endpoints.forEach(RclEndpoint::close);
    node.wake();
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
      LOG.warn("A listener is holding up the closing of the rcl transport");
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    while (!closing) {
      if (!Daemons.attempt(this::turn)) {
        pauseUntil(System.nanoTime() + LONGEST_PAUSE / 4);
      }
    }
    for (RclEndpoint endpoint : endpoints) {
      endpoint.close();
      pauseUntil(endpoint.lingersUntil());
      dispose(endpoint);
    }
    Daemons.attempt(node::release);
  }

  private void turn() {
    long timeout = untilLook();
    List<RclEndpoint> inboxes = new ArrayList<>();
    for (RclEndpoint endpoint : endpoints) {
      if (endpoint.isClosed()) {
        long left = endpoint.lingersUntil() - System.nanoTime();
        if (left <= 0) {
          dispose(endpoint);
        } else {
          timeout = Math.min(timeout, left);
        }
      } else if (endpoint.receives()) {
        inboxes.add(endpoint);
      }
    }
    long[] withMail = inboxes.stream().mapToLong(inbox -> inbox.entity).toArray();
    if (node.await(withMail, timeout)) {
      lastChange = System.nanoTime();
      node.forgetAnswers();
      endpoints.forEach(endpoint -> endpoint.stale = true);
    }
    for (int i = 0; i < withMail.length; i++) {
      RclEndpoint inbox = inboxes.get(i);
      if (withMail[i] != 0) {
        Daemons.attempt(() -> drain(inbox));
      }
    }
    if (untilLook() == 0) {
      lookAtAll();
    }
  }

  private static void drain(RclEndpoint inbox) {
    int taken = 0;
    while (taken < TAKES_PER_TURN && !inbox.isClosed() && inbox.take()) {
      taken++;
    }
  }

  /**
   * Looks at all endpoints before any listener runs, since a listener may query several of them.
   */
  private void lookAtAll() {
    long start = System.nanoTime();
    if (start - lastLook >= LONGEST_PAUSE) {
      node.forgetAnswers();
    }
    endpoints.forEach(endpoint -> Daemons.attempt(endpoint::look));
    lastLook = System.nanoTime();
    lookTook = lastLook - start;
    endpoints.forEach(endpoint -> Daemons.attempt(endpoint::announce));
  }

  /** On a large graph, the looks leave three quarters of the time to messages. */
  private long untilLook() {
    long pause = Math.max(Math.max(SHORTEST_PAUSE, 3 * lookTook), (lastLook - lastChange) / 3);
    return Math.max(0, lastLook + Math.min(pause, LONGEST_PAUSE) - System.nanoTime());
  }

  private void dispose(RclEndpoint endpoint) {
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
