package dev.belay.ros2.endpoint;

import dev.belay.core.NodeConfig;
import dev.belay.core.time.Clock;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One subscription with its last messages, which the nodes of a tree share. It keeps them encoded.
 * A costly stream that no node reads is paused: the subscription ends, and its messages are
 * forgotten. Thread-safe.
 */
public final class TopicFeed {
  /** For a publisher to find a new subscription, beyond the time between its messages. */
  private static final long REDISCOVERY_NANOS = 5_000_000_000L;

  /** The feeds of one tree, which closes them. Only its nodes' constructors and hooks use this. */
  public static final class Pool implements AutoCloseable {
    private final Map<List<Object>, TopicFeed> feeds = new HashMap<>();

    /**
     * Subscribes, unless the tree has already.
     *
     * @param canWait whether the reader can wait for a message, as it must after a pause
     */
    public TopicFeed open(
        NodeConfig config, String name, String type, Qos qos, Object reader, boolean canWait) {
      TopicFeed feed =
          feeds.computeIfAbsent(
              List.of(name, type, qos), key -> new TopicFeed(config, name, type, qos));
      synchronized (feed) {
        feed.readers.put(reader, canWait);
      }
      return feed;
    }

    /** Ends each subscription that no other reader has. */
    public void release(Object reader) {
      feeds.values().removeIf(feed -> feed.release(reader));
    }

    @Override
    public void close() {
      feeds.values().forEach(TopicFeed::unsubscribe);
      feeds.clear();
    }
  }

  /** Fully qualified. */
  public final String name;

  /** Its depth is also how many messages are kept. */
  public final Qos qos;

  private final RosContext ros;
  private final Clock clock;
  private final Ticks ticks;
  private final MessageLayout layout;
  private final Decoder decoder;
  private final Backlog samples;
  private final Waste waste = new Waste();

  /** Those that would miss the subscription, and whether each can wait for a message. */
  private final Map<Object, Boolean> readers = new HashMap<>();

  private @Nullable Endpoint endpoint;

  /** Tells a late call of an earlier subscription's listener from one of the present. */
  private int subscription;

  private @Nullable Sample last;
  private @Nullable Runnable waiter;
  private long count;
  private long lastRead = Ticks.NEVER;

  /** How long the first message after a pause may take; 0 once it has come. */
  private long resumingNanos;

  private long subscribedAt;

  /** The number of the last message that a latched publisher had kept from during a pause. */
  private long keptInPause;

  private TopicFeed(NodeConfig config, String name, String type, Qos qos) {
    this.name = name;
    this.qos = qos;
    ros = config.service(RosContext.class);
    clock = config.clock();
    ticks = Ticks.of(config);
    layout = ros.interfaces().message(type);
    decoder = new Decoder(layout);
    samples = new Backlog(qos.depth());
    subscribe();
  }

  private synchronized void subscribe() {
    int current = subscription;
    subscribedAt = ros.scheduler().nanos();
    endpoint =
        ros.transport()
            .subscribeEncoded(
                name, layout, qos, Integer.MAX_VALUE, (peer, cdr) -> add(current, cdr));
  }

  private synchronized void unsubscribe() {
    subscription++;
    if (endpoint != null) {
      endpoint.close();
      endpoint = null;
    }
    last = null;
    samples.clear();
    decoder.forget();
    waste.clear();
  }

  private synchronized boolean release(Object reader) {
    boolean wasLast = readers.remove(reader) != null && readers.isEmpty();
    if (wasLast) {
      unsubscribe();
    }
    return wasLast;
  }

  private synchronized void add(int from, byte[] cdr) {
    if (from != subscription || pauseIfWasted(cdr.length)) {
      return;
    }
    last = new Sample(++count, clock.nanos(), cdr);
    samples.add(last);
    if (resumingNanos > 0 && qos.transientLocal()) {
      keptInPause = count;
    }
    resumingNanos = 0;
    if (waiter != null) {
      waiter.run();
      waiter = null;
    }
  }

  private boolean pauseIfWasted(int size) {
    long now = ros.scheduler().nanos();
    if (ticks.isRecent(lastRead) || readers.containsValue(false) || !waste.add(now, size)) {
      return false;
    }
    resumingNanos = REDISCOVERY_NANOS + waste.period(now);
    unsubscribe();
    return true;
  }

  /**
   * Says that a node reads the feed in this tick, which ends a pause.
   *
   * @throws TransportException if it cannot subscribe again
   */
  public synchronized void attend() {
    lastRead = ticks.number();
    waste.clear();
    if (endpoint == null) {
      subscribe();
    }
  }

  /** Whether the first message after a pause is still to be expected. */
  public synchronized boolean isResuming() {
    return ros.scheduler().nanos() - subscribedAt < resumingNanos;
  }

  /** Runs {@code wake} once, at the next message. One is enough, since it wakes the whole tree. */
  public synchronized void wakeOnNext(Runnable wake) {
    waiter = wake;
  }

  public synchronized @Nullable Sample last() {
    return last;
  }

  /** The oldest message that is kept and has a higher number, and is not from during a pause. */
  public synchronized @Nullable Sample after(long number) {
    return samples.after(Math.max(number, keptInPause));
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

  /** What to tell a user who has heard nothing. */
  public synchronized String explainSilence() {
    return endpoint == null || endpoint.peers().isEmpty()
        ? "no publisher of " + name + " (" + layout.name() + ") with a matching QoS was found"
        : "no message came on " + name;
  }
}
