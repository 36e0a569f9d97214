package dev.belay.ros2.endpoint;

import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One subscription with its last messages, which the nodes of a tree share. Thread-safe. */
public final class TopicFeed {
  /** A message, with its number from 1 and the tree's time when it came. */
  public record Sample(Message message, long number, long receivedAt) {}

  /** The feeds of one tree, which closes them. Only its nodes' constructors and hooks use this. */
  public static final class Pool implements AutoCloseable {
    private final Map<List<Object>, TopicFeed> feeds = new HashMap<>();

    /** Subscribes, unless the tree has already. */
    public TopicFeed open(RosContext ros, String name, String type, Qos qos, Clock clock) {
      return feeds.computeIfAbsent(
          List.of(name, type, qos), key -> new TopicFeed(ros, name, type, qos, clock));
    }

    /** Ends each subscription that no other reader has. */
    public void release(Object reader) {
      for (var all = feeds.values().iterator(); all.hasNext(); ) {
        TopicFeed feed = all.next();
        if (feed.readers.remove(reader) && feed.readers.isEmpty()) {
          feed.endpoint.close();
          all.remove();
        }
      }
    }

    @Override
    public void close() {
      feeds.values().forEach(feed -> feed.endpoint.close());
      feeds.clear();
    }
  }

  /** Fully qualified. */
  public final String name;

  /** Its depth is also how many messages are kept. */
  public final Qos qos;

  /** Those that would miss the subscription. */
  public final Set<Object> readers = new HashSet<>();

  private final Clock clock;
  private final Map<Long, Sample> samples = new HashMap<>();
  private final Endpoint endpoint;
  private @Nullable Runnable waiter;
  private long count;

  private TopicFeed(RosContext ros, String name, String type, Qos qos, Clock clock) {
    this.name = name;
    this.qos = qos;
    this.clock = clock;
    MessageLayout layout = ros.interfaces().message(type);
    endpoint = ros.transport().subscribe(name, layout, qos, (peer, message) -> add(message));
  }

  private void add(Message message) {
    long now = clock.nanos();
    Runnable toWake;
    synchronized (this) {
      count++;
      samples.put(count, new Sample(message, count, now));
      samples.remove(count - qos.depth());
      toWake = waiter;
      waiter = null;
    }
    if (toWake != null) {
      toWake.run();
    }
  }

  /** Runs {@code wake} once, at the next message. One is enough, since it wakes the whole tree. */
  public synchronized void wakeOnNext(Runnable wake) {
    waiter = wake;
  }

  public synchronized @Nullable Sample last() {
    return samples.get(count);
  }

  /** The oldest message that is kept and has a higher number. */
  public synchronized @Nullable Sample after(long number) {
    return samples.get(Math.max(number, count - qos.depth()) + 1);
  }

  public Optional<String> typeMismatch() {
    return endpoint.typeMismatch();
  }

  public Need.Finding look() {
    Need.Finding finding = Need.Finding.of(endpoint);
    return finding instanceof Need.Finding.Ready && last() == null
        ? new Need.Finding.Inactive("no message has come")
        : finding;
  }

  /** What to tell a user who has heard nothing. */
  public String explainSilence(String type) {
    return endpoint.peers().isEmpty()
        ? "no publisher of " + name + " (" + type + ") with a matching QoS was found"
        : "no message came on " + name;
  }
}
