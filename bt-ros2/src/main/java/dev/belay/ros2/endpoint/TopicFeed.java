package dev.belay.ros2.endpoint;

import static java.util.Objects.requireNonNull;

import dev.belay.core.NodeConfig;
import dev.belay.core.time.Clock;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One subscription with its last messages, which the nodes of a tree share. It keeps them encoded.
 * A costly stream that no node reads is paused: the subscription ends, and its messages are
 * forgotten. Thread-safe.
 */
public final class TopicFeed {
  /** The time for a publisher to find a new subscription, beyond the time between its messages. */
  private static final long REDISCOVERY_NANOS = 5_000_000_000L;

  /** What nodes must agree on to share a feed. See {@link FeedSource#feed}. */
  public record Key(String name, String type, Qos qos, boolean reliableIfOffered) {}

  /** The state of the publisher of a latched topic's last message. */
  private enum Standing {
    THERE,
    GONE,
    /**
     * The publisher is back, and may have published meanwhile, so its message has been asked for
     * again.
     */
    ASKED_AGAIN
  }

  /** Fully qualified. */
  public final String name;

  /** Its depth is also how many messages are kept. */
  public final Qos qos;

  private final boolean reliableIfOffered;
  private final RosContext ros;
  private final Clock clock;
  private final MessageLayout layout;
  private final Decoder decoder;
  private final Backlog samples;
  private final Waste waste = new Waste();

  /** The watch of each reader that needs the subscription. */
  private final Map<Object, Watch> watches = new LinkedHashMap<>();

  private @Nullable Endpoint endpoint;

  /** Numbers the subscriptions, so that a late message of an earlier one is ignored. */
  private int subscription;

  private long subscribedAt;
  private long count;
  private @Nullable Sample last;
  private Standing publisher = Standing.THERE;

  /** How long the first message after a pause may take; 0 once it has come. */
  private long resumingNanos;

  /** The number of the last message that a latched publisher had kept from during a pause. */
  private long keptInPause;

  TopicFeed(NodeConfig config, Key key) {
    name = key.name;
    qos = key.qos;
    reliableIfOffered = key.reliableIfOffered;
    ros = config.service(RosContext.class);
    clock = config.clock();
    layout = ros.interfaces().message(key.type);
    decoder = new Decoder(layout);
    samples = new Backlog(qos.depth());
    subscribe();
  }

  /** Adds a reader, which names itself in the calls that follow. */
  public synchronized void join(Object reader, NodeConfig config, Watch.Manner manner) {
    watches.put(reader, new Watch(config, layout, manner, qos.depth()));
  }

  /** Returns whether that ended the feed. */
  synchronized boolean release(Object reader) {
    boolean wasLast = watches.remove(reader) != null && watches.isEmpty();
    if (wasLast) {
      unsubscribe();
    }
    return wasLast;
  }

  private synchronized void subscribe() {
    int current = subscription;
    subscribedAt = ros.scheduler().nanos();
    endpoint =
        FeedSource.of(ros.transport())
            .feed(
                name,
                layout,
                qos,
                reliableIfOffered,
                (sender, cdr, superseded) -> add(current, sender, cdr, superseded));
    if (qos.transientLocal()) {
      endpoint.onPeersChanged(this::checkPublisher);
    }
  }

  private void closeEndpoint() {
    subscription++;
    if (endpoint != null) {
      endpoint.close();
      endpoint = null;
    }
  }

  synchronized void unsubscribe() {
    closeEndpoint();
    last = null;
    samples.clear();
    decoder.forget();
    waste.clear();
    watches.values().forEach(Watch::forget);
  }

  private synchronized void add(int from, Peer sender, byte[] cdr, boolean superseded) {
    if (from != subscription || pauseIfWasted(cdr.length)) {
      return;
    }
    var sample = new Sample(++count, clock.nanos(), sender, cdr);
    samples.add(sample);
    if (resumingNanos > 0 && qos.transientLocal()) {
      keptInPause = count;
    }
    if (superseded) {
      return;
    }
    last = sample;
    resumingNanos = 0;
    publisher = Standing.THERE;
    if (qos.transientLocal()) {
      checkPublisher();
    }
    // This comes last, since the tick that this wakes needs the lock.
    for (Watch watch : watches.values()) {
      watch.hear(sample);
    }
  }

  private boolean pauseIfWasted(int size) {
    for (Watch watch : watches.values()) {
      if (watch.isAttentive() || !watch.manner.canWait()) {
        return false;
      }
    }
    long now = ros.scheduler().nanos();
    if (!waste.add(now, size)) {
      return false;
    }
    resumingNanos = REDISCOVERY_NANOS + waste.period(now);
    unsubscribe();
    return true;
  }

  private synchronized void checkPublisher() {
    if (last == null || endpoint == null) {
      return;
    }
    boolean there = endpoint.peers().contains(last.sender);
    if (publisher == Standing.THERE && !there) {
      publisher = Standing.GONE;
      watches.values().forEach(Watch::alert);
    } else if (publisher == Standing.GONE && there) {
      // DDS sends a kept message only once to each subscription.
      publisher = Standing.ASKED_AGAIN;
      closeEndpoint();
      subscribe();
    }
  }

  /**
   * Says that a node needs the feed now, which ends a pause.
   *
   * @throws TransportException if it cannot subscribe again
   */
  public synchronized void attend() {
    waste.clear();
    if (endpoint == null) {
      subscribe();
    }
  }

  /** Whether the first message after a pause is still to be expected. */
  public synchronized boolean isResuming() {
    return ros.scheduler().nanos() - subscribedAt < resumingNanos;
  }

  /**
   * What a reader is to see now, as its {@link Watch} says; null if the last message is not usable.
   *
   * @param maxAge in nanoseconds; 0 is no limit
   */
  public synchronized @Nullable Sample read(Object reader, long maxAge, boolean needsPublisher) {
    Watch watch = requireNonNull(watches.get(reader));
    long now = clock.nanos();
    if (last == null || !last.isFresh(now, maxAge) || (needsPublisher && hasLostPublisher())) {
      watch.awaitAny();
      return null;
    }
    return watch.take(last, now, maxAge);
  }

  /**
   * The oldest message that is kept and has a higher number, and is not from during a pause. The
   * next message that comes wakes the tree.
   */
  public synchronized @Nullable Sample after(Object reader, long number) {
    requireNonNull(watches.get(reader)).awaitAny();
    return samples.after(Math.max(number, keptInPause));
  }

  /** The latest message, whether or not it is usable. */
  public synchronized @Nullable Sample last() {
    return last;
  }

  /** Whether the topic is latched, and the publisher of its last message is gone. */
  public synchronized boolean hasLostPublisher() {
    return last != null && publisher != Standing.THERE;
  }

  /**
   * Decodes a message. For the ticking thread.
   *
   * @throws CdrException if its bytes are no such message
   */
  public <T> T view(Sample sample, MessageType<T> type) {
    return decoder.view(sample, type);
  }

  public synchronized Optional<String> typeMismatch() {
    return endpoint == null ? Optional.empty() : endpoint.typeMismatch();
  }

  public synchronized Need.Finding look() {
    // Only a stream that delivers is paused.
    if (endpoint == null) {
      return new Need.Finding.Ready();
    }
    Need.Finding finding = Need.Finding.of(endpoint);
    return finding instanceof Need.Finding.Ready && last == null
        ? new Need.Finding.Inactive("no message has come")
        : finding;
  }

  /** What to tell a user when no message has come. */
  public synchronized String explainSilence() {
    return endpoint == null || endpoint.peers().isEmpty()
        ? "no publisher of " + name + " (" + layout.name() + ") with a matching QoS was found"
        : "no message came on " + name;
  }
}
